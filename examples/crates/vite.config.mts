// The page borrows the packages of web/. In a project of your own, install them and leave this file out.

const web = new URL("../../web/", import.meta.url).pathname;

export default {
  cacheDir: `${web}node_modules/.vite-crates`,
  server: { fs: { allow: [web, "."] } },
  resolve: {
    alias: [
      { find: /^amble$/, replacement: `${web}dist/index.js` },
      { find: /^amble\/three$/, replacement: `${web}dist/three.js` },
      { find: /^(three|@dimforge\/rapier3d-compat)$/, replacement: `${web}node_modules/$1` },
    ],
  },
};
