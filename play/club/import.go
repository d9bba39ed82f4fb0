package club

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// An importer copies into a new database the files in which a server kept its games
// before it had one. It only reads them. Each room had a name, ID, and these files:
//
//	rooms/ID.json                      its code, terms and players
//	games/ID.pgn, games/ID-2.pgn, ...  its first game and the rematches
//	games/ID.chat.json                 its chat
//
// The folder also had results.jsonl and uptime.json.
type importer struct {
	tx  *querier
	dir string
	log *slog.Logger

	uptime  time.Duration
	rooms   map[string]*importedRoom // by name
	codes   map[Code]bool
	results []resultLine // in the order in which they were counted
	// unlisted holds the finished games that results.jsonl could not have listed.
	unlisted []unlistedResult

	gameCount, problemCount int
}

type importedRoom struct {
	// room and file are unset if the room's file had expired, or cannot be read.
	room *room
	file roomFile
	// gamePaths and results are by round. Results holds only the games that could be read.
	gamePaths map[int]string
	results   map[int]rules.Result
	// firstResult is the room's first line in results.jsonl, if it has one.
	firstResult *resultLine
}

type unlistedResult struct {
	resultLine
	endedAt time.Time
}

// An importedGame is a game's file. Its record is nil if that cannot be read.
type importedGame struct {
	storedGame
	record *saves.Record
}

// importFiles fills a new database from a server's folder. It logs and skips a
// damaged file. It fails if a file cannot be opened, since the host can mend that.
func importFiles(tx *querier, dir string, log *slog.Logger) error {
	im := &importer{tx: tx, dir: dir, log: log, rooms: map[string]*importedRoom{}, codes: map[Code]bool{}}
	for _, step := range []func() error{im.readUptime, im.readResults, im.readRooms, im.listGames} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(im.rooms) == 0 && im.problemCount == 0 {
		return nil
	}
	log.Info("importing the earlier files", "folder", dir)
	for _, name := range slices.Sorted(maps.Keys(im.rooms)) { // A name starts with its date.
		if err := im.storeRoom(name, im.rooms[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := im.storeResults(); err != nil {
		return err
	}
	if err := im.storeMembers(); err != nil {
		return err
	}
	if err := archiveGames(tx, "TRUE"); err != nil {
		return err
	}
	log.Info("files read for the import, and left as they were", "games", im.gameCount, "problems", im.problemCount)
	return storeUptime(tx, im.uptime)
}

// report logs something that cannot be imported as it is.
func (im *importer) report(what, path string, cause error) {
	im.problemCount++
	im.log.Warn(what, "file", path, "error", cause)
}

// roomNamed returns the room with a name, and adds it if it is new.
func (im *importer) roomNamed(name string) *importedRoom {
	if im.rooms[name] == nil {
		im.rooms[name] = &importedRoom{gamePaths: map[int]string{}, results: map[int]rules.Result{}}
	}
	return im.rooms[name]
}

// readIfPresent returns nil for a file that does not exist.
func readIfPresent(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// listFiles returns the paths in a subfolder that end in a suffix, without the hidden ones.
func (im *importer) listFiles(subfolder, suffix string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(im.dir, subfolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, suffix) && !strings.HasPrefix(name, ".") && !entry.IsDir() {
			paths = append(paths, filepath.Join(im.dir, subfolder, name))
		}
	}
	return paths, nil
}

// readUptime can do without the file: the rooms then give an earlier uptime, which
// only puts deadlines off.
func (im *importer) readUptime() error {
	path := filepath.Join(im.dir, "uptime.json")
	data, err := readIfPresent(path)
	if data == nil {
		return err
	}
	im.uptime, err = decodeUptimeFile(data)
	if errors.Is(err, saves.ErrNewerFormat) {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err != nil {
		im.report("uptime not imported, so deadlines may be later than they were", path, err)
	}
	return nil
}

func (im *importer) readResults() error {
	path := filepath.Join(im.dir, "results.jsonl")
	data, err := readIfPresent(path)
	if err != nil {
		return err
	}
	for i, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		result, err := decodeResultLine(line)
		if errors.Is(err, saves.ErrNewerFormat) {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err != nil {
			im.report("result not imported", path, fmt.Errorf("line %d: %w", i+1, err))
			continue
		}
		im.results = append(im.results, result)
		if imported := im.roomNamed(result.roomName); imported.firstResult == nil {
			imported.firstResult = &result
		}
	}
	return nil
}

func (im *importer) readRooms() error {
	paths, err := im.listFiles("rooms", ".json")
	if err != nil {
		return err
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		file, r, err := decodeRoomFile(data)
		if err == nil && im.codes[r.code] {
			err = errors.New("another room has the same code")
		}
		if err != nil {
			im.report("room not imported", path, err)
			continue
		}
		im.codes[r.code] = true
		imported := im.roomNamed(strings.TrimSuffix(filepath.Base(path), ".json"))
		imported.room = r
		imported.file = file
		// A turn may have begun after the uptime was last written.
		im.uptime = max(im.uptime, file.Standing.TurnStart)
	}
	return nil
}

// listGames finds the files of each room's games.
func (im *importer) listGames() error {
	// The groups are the room's name and, for a rematch, the game's number.
	gameFileName := regexp.MustCompile(`^(\d{4}-\d\d-\d\d-[a-z-]+-[0-9a-z]{10})(?:-([2-9]|[1-9]\d{1,5}))?\.pgn$`)
	paths, err := im.listFiles("games", ".pgn")
	if err != nil {
		return err
	}
	for _, path := range paths {
		match := gameFileName.FindStringSubmatch(filepath.Base(path))
		if match == nil {
			im.report("game not imported", path, errors.New("the server gave no game this name"))
			continue
		}
		number, _ := strconv.Atoi(cmp.Or(match[2], "1")) // The pattern allows only digits.
		im.roomNamed(match[1]).gamePaths[number-1] = path
	}
	return nil
}

// readGames returns a room's games, in the order in which they were played.
func (im *importer) readGames(imported *importedRoom) ([]importedGame, error) {
	var games []importedGame
	for _, round := range slices.Sorted(maps.Keys(imported.gamePaths)) {
		path := imported.gamePaths[round]
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		game := importedGame{storedGame: storedGame{round: round, endedAt: info.ModTime(), pgn: string(data)}}
		record, err := saves.ReadAsReferee(data)
		if err != nil {
			im.report("game cannot be read, and is stored as it is", path, err)
		} else {
			game.record = record
			game.result = record.Game.Outcome().Result
			imported.results[round] = game.result
		}
		if game.result != rules.Unfinished { // It is sent to players as it is stored, so it gets today's format.
			game.pgn, err = formatRecord(record)
			if err != nil {
				return nil, err
			}
		}
		games = append(games, game)
	}
	return games, nil
}

// storeRoom stores a room with its games and its chat.
func (im *importer) storeRoom(name string, imported *importedRoom) error {
	games, err := im.readGames(imported)
	if err != nil {
		return err
	}
	hasFile := imported.room != nil
	if !hasFile {
		imported.room = roomWithoutFile(games, imported.firstResult)
		imported.room.code = im.unusedCode()
		if imported.room.state != stateFinished {
			return nil // No game says what the room was. Its results still need the code.
		}
	}
	r := imported.room
	chat, err := im.readChat(name)
	if err != nil {
		return err
	}
	if r.started() {
		r.seats[0].muted = chat.Muted[0]
		r.seats[1].muted = chat.Muted[1]
	}
	if err := insertRoom(im.tx, r, ""); err != nil {
		return err
	}
	for _, entry := range chat.Entries {
		if err := insertChatEntry(im.tx, r.id, entry); err != nil {
			return err
		}
	}
	for _, game := range games {
		if err := storeGame(im.tx, r.id, game.storedGame); err != nil {
			return err
		}
		im.gameCount++
	}

	switch {
	case !r.started():
		return nil
	case !hasFile:
		return storeStanding(im.tx, r)
	}
	im.findUnlistedResults(name, imported, games)
	return im.storeLatestStanding(name, imported, games)
}

// unusedCode returns a new code for a room that had none. The database cannot check
// it, because some rooms are not stored yet.
func (im *importer) unusedCode() Code {
	for {
		code := randomCode(gameCodeLength)
		if !im.codes[code] {
			im.codes[code] = true
			return code
		}
	}
}

func (im *importer) readChat(name string) (table.Chat, error) {
	path := filepath.Join(im.dir, "games", name+".chat.json")
	data, err := readIfPresent(path)
	if data == nil {
		return table.Chat{}, err
	}
	chat, err := decodeChatFile(data)
	if err != nil {
		im.report("chat not imported", path, err)
	}
	return chat, nil
}

// roomWithoutFile makes a finished room, with no code, for games whose room had
// expired. It is private, since nothing says that it was not. Its players are known
// only if it has a result. If no game can be read, the room's state is empty.
func roomWithoutFile(games []importedGame, result *resultLine) *room {
	r := &room{private: true}
	for _, game := range games {
		if game.record == nil {
			continue
		}
		r.Variant = game.record.Game.Variant()
		r.Control = game.record.Control
		r.changedAt = game.endedAt
		var byColor [2]seat
		for color, player := range game.record.Players {
			byColor[color] = seat{name: cmp.Or(player.Name, "?"), level: player.Level}
		}
		r.seats = swapInOddRound(byColor, game.round)
		standing := table.StandingOf(game.record.Game)
		standing.Round = game.round
		standing.Aborted = standing.Result == rules.Unfinished
		r.setStanding(standing, 0)
	}
	if result != nil {
		r.seats = swapInOddRound(result.seats, result.round)
	}
	return r
}

// storeLatestStanding stores how the latest game of a room with a file stands. The
// game's own file decides that. The room's adds the deadline and the offer, unless it
// is out of date.
func (im *importer) storeLatestStanding(name string, imported *importedRoom, games []importedGame) error {
	r := imported.room
	saved := imported.file.Standing
	var latest importedGame
	if len(games) > 0 {
		latest = games[len(games)-1]
	}

	// A game had no file until its first action, and a draw offer was no action.
	playedWithoutFile := saved.Announcements > 0 || saved.Round > 0 || imported.file.Finished
	if len(games) == 0 && !playedWithoutFile {
		if err := startFirstGame(im.tx, r, im.uptime); err != nil {
			return err
		}
		record, err := loadLatestRecord(im.tx, r)
		if err != nil {
			return err
		}
		latest.record = record
	} else if len(games) == 0 || latest.round < saved.Round {
		im.report("game not imported", filepath.Join(im.dir, "rooms", name+".json"), errors.New("the file of its latest game is missing"))
		latest = importedGame{storedGame: storedGame{round: saved.Round}}
	}

	if latest.record == nil {
		// Nobody can open this game, so it has no turn and no deadline.
		r.setStanding(table.Standing{Round: latest.round}, 0)
		if imported.file.Finished {
			r.state = stateFinished
			r.standing.Result = saved.Result
		}
		return storeStanding(im.tx, r)
	}
	standing := table.StandingOf(latest.record.Game)
	standing.Round = latest.round
	turnStart := im.uptime
	if saved.describes(latest.round, latest.record.Game) {
		turnStart = saved.TurnStart
		standing.Offer = table.Offer{Kind: saved.Offer, By: saved.OfferBy}
		standing.Notice = text.Line(saved.Notice)
	}
	r.setStanding(standing, turnStart)
	return storeStanding(im.tx, r)
}

// findUnlistedResults notes a room's finished games that results.jsonl may lack by no
// choice of the host: all those of format 1, which had no such file, and one whose end
// a crash kept from its room. Any other missing line was struck out.
func (im *importer) findUnlistedResults(name string, imported *importedRoom, games []importedGame) {
	r := imported.room
	if !betweenTwoPeople(r.seats) {
		return
	}
	for i, game := range games {
		if game.result == rules.Unfinished || !table.BothSidesMoved(game.record.Game.View(rules.Public)) {
			continue
		}
		endNotNoted := i == len(games)-1 && !imported.file.Finished
		if imported.file.Format == 1 || endNotNoted {
			line := resultLine{
				roomName: name,
				round:    game.round,
				variant:  r.Variant,
				seats:    swapInOddRound(r.seats, game.round),
				result:   game.result,
			}
			im.unlisted = append(im.unlisted, unlistedResult{resultLine: line, endedAt: game.endedAt})
		}
	}
}

// storeResults counts the listed results in their order, and then the unlisted ones
// in the order in which they ended. No game counts twice.
func (im *importer) storeResults() error {
	slices.SortStableFunc(im.unlisted, func(a, b unlistedResult) int { return a.endedAt.Compare(b.endedAt) })
	for _, unlisted := range im.unlisted {
		im.results = append(im.results, unlisted.resultLine)
	}
	type gameKey struct {
		roomName string
		round    int
	}
	counted := map[gameKey]bool{}
	for _, line := range im.results {
		key := gameKey{roomName: line.roomName, round: line.round}
		if counted[key] {
			continue
		}
		counted[key] = true
		imported := im.rooms[line.roomName]
		// With a full disk, a result could be listed for an ending that was never saved.
		if actual, readable := imported.results[line.round]; readable && actual != line.result {
			im.report("result corrected", imported.gamePaths[line.round], fmt.Errorf("it was counted as %s, but the game has %s", line.result, actual))
			line.result = actual
		}
		if line.result == rules.Unfinished {
			continue
		}
		result := countedResult{code: imported.room.code, round: line.round, variant: line.variant.Game().String(), result: line.result, rated: true}
		if _, err := countResult(im.tx, result, line.seats); err != nil {
			return err
		}
	}
	return nil
}
