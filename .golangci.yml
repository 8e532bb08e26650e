version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, usestdlibvars, wastedassign]
  settings:
    misspell:
      locale: ""
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    paths: [node_modules]
    rules:
      # An example is read in the docs, where checking every call hides the point.
      - path: example.*_test\.go
        linters: [errcheck]
formatters:
  enable: [gofmt]
