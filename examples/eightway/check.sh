#!/bin/sh
# Plays the game with real key presses, and reads the results from its window's title.
# Run it from this folder on a display of its own:
#
#     xvfb-run -a -s '-screen 0 1280x800x24' ./check.sh
set -eu
folder=$(mktemp -d)
CGO_ENABLED=0 go build -o "$folder/eightway" .
"$folder/eightway" &
game=$!
trap 'kill $game 2>/dev/null || true; rm -r "$folder"' EXIT

window=$(timeout 60 xdotool search --sync --onlyvisible --name '^eightway')
xdotool windowfocus --sync "$window"

# expect TITLE KEY... holds the keys until the title has TITLE in it.
expect() {
	want=$1
	shift
	xdotool keydown "$@"
	tries=0
	until xdotool getwindowname "$window" | grep -q "$want"; do
		if [ $((tries += 1)) -gt 200 ]; then
			echo "holding $*: the title is '$(xdotool getwindowname "$window")', want '$want'" >&2
			exit 1
		fi
		sleep 0.05
	done
	xdotool keyup "$@"
}

expect 'facing NW,' w
expect 'facing N,' w d
expect 'facing NE,' Right
expect 'facing SW,' Left
expect 'facing S,' s a
expect 'facing W,' w a
expect 'facing E,' s d
expect 'facing SE, 6 gems' r
expect 'facing E, 5 gems' s d
xdotool key Escape
wait $game
echo ok
