#!/usr/bin/env bash
# Records the pictures in this folder from the real program, in real terminals.
# It needs Xvfb, xterm, kitty, xdotool, ImageMagick and the DejaVu Sans Mono font.
# With no arguments it makes them all; or name some of: games screens themes demo.
set -euo pipefail

pictures=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
(cd "$pictures/../.." && go build -o "$work/errant" .)
cd "$work"
mkfifo display
Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1920x1200x24 >display &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
read -r number <display
export DISPLAY=":$number" ERRANT_HOME="$work/home" LANG=C.UTF-8
unset TMUX STY NO_COLOR

# On a busy machine, set PAUSE to more seconds.
pause() { sleep "${PAUSE:-1.5}"; }

# open TERMINAL COLUMNS ROWS SETTINGS ARGUMENT... starts errant in a new home.
open() {
	rm -rf home && mkdir home && printf '%b\n' "$4" >home/settings.toml
	case $1 in
	xterm) xterm -ti vt340 -fa 'DejaVu Sans Mono' -fs 12 -bg '#171717' -fg '#dddddd' -geometry "$2x$3" -e ./errant "${@:5}" & ;;
	kitty) kitty --config NONE -o 'font_family=DejaVu Sans Mono' -o font_size=12 -o 'background=#171717' -o remember_window_size=no \
		-o "initial_window_width=$2c" -o "initial_window_height=$3c" ./errant "${@:5}" 2>/dev/null & ;;
	esac
	terminal=$!
	pause # xdotool fails if it meets the window that kitty opens and closes as it starts.
	window=$(timeout 60 xdotool search --sync --onlyvisible --pid $terminal | tail -1)
	xdotool windowfocus "$window"
	pause && pause
}

close() { kill $terminal && wait $terminal || true; }
press() { xdotool key --delay 80 "$@" && pause; }
enter() { xdotool type "$1" && press Return; }
shoot() { timeout 20 import -window "$window" "$1"; }

# shrink INPUT... OUTPUT keeps 255 colours, which a board hardly exceeds.
shrink() { convert "${@:1:$#-1}" +dither -colors 255 -strip -quality 95 "PNG8:$pictures/${*: -1}"; }

# keep NAME saves the window as a picture, and closes it.
keep() {
	pause && shoot still.png && close
	shrink still.png "$1.png"
}

# resume TERMINAL VARIANT THEME MOVES continues a game against the computer, which is to move.
resume() {
	printf '[Variant "%s"]\n[Black "Squire"]\n[BlackLevel "3"]\n[TimeControl "600+5"]\n\n%s *\n' "$2" "$4" >game.pgn
	open "$1" 80 24 "theme = \"$3\"" resume game.pgn
	pause
}

games() {
	resume kitty peaceful forest '1. Nf3,e4 Nc6,e5 2. Nc3,Bc4 Nf6,Bc5 3. Nd5,O-O Nd4,d6 4. Ng5,d3'
	enter hint
	keep peaceful

	resume xterm knightmate walnut '1. e4 e5 2. d4 exd4 3. Qxd4 d6 4. Bc4 Qf6 5. Qd3 c6 6. f4'
	press Left{,,,,,,} Down{,,,,,,} Right{,,} Up Up Return Up Up
	keep knightmate

	resume kitty ghostrider ocean '1. e4 e5 2. Gf3 Gc6 3. d4 exd4 4. Gxd4 Gf6 5. Gc3'
	press Up Up Left
	keep ghostrider
}

screens() {
	open kitty 80 24 ''
	keep menu

	printf '[Variant "knightmate"]\n[White "You"]\n[Black "Herald"]\n\n%s\n' \
		'1. e4 d6 2. d4 f5 3. exf5 h5 4. Be2 h4 5. Bh5+ Kf6 6. Bg5+ Kd7 7. Bg4 a5 8. f6+ Kb6 9. Be3 exf6 10. Bd7 Qxd7 11. d5+ Kc4 12. Qd4# 1-0' >game.pgn
	open kitty 80 24 '' open game.pgn
	./errant review game.pgn >/dev/null # The screen then finds the review done.
	enter review
	press bracketright bracketright bracketright
	keep review

	./errant puzzles export ghostrider | grep gda8ca67d >puzzle.jsonl
	open kitty 80 24 'theme = "ocean"' puzzles ghostrider --file puzzle.jsonl
	press End
	enter Rxf3
	keep puzzle
}

# The text board in each theme, as the settings show it.
themes() {
	local count i
	count=$(find "$pictures/../../themes/builtin" -name '*.toml' | wc -l)
	open kitty 130 48 'graphics = "off"'
	press Down Down Down Right Right Right Return Return
	for ((i = 0; i < count; i++)); do
		shoot "$(printf theme%02d.png $i)" && press Down
	done
	close
	convert theme??.png -gravity east -crop 72%x92%+0+0 +repage -resize 300 miff:- | montage - -tile 4x -geometry +4+4 -background '#171717' all.png
	shrink all.png themes.png
}

# The computer's replies are its own, so the moves typed here are legal after almost any.
demo() {
	local frames=10
	frame() { shoot "frame$((frames += 1)).png"; }
	game() {
		open xterm 100 30 "theme = \"$2\"" play "$1" --seed 1
		for line in "${@:3}"; do
			enter "$line" && pause && frame
		done
		close
	}
	open xterm 100 30 '' && frame && close
	game knightmate walnut e3 d3 hint
	game peaceful forest Nf3 e3 hint
	game ghostrider ocean e3 Gf3 d3 Gc3
	convert -delay 170 -loop 0 frame??.png +dither -layers OptimizeFrame "$pictures/demo.gif"
}

for part in ${*:-games screens themes demo}; do "$part"; done
