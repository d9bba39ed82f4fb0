package club

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/rules/text"
	"errant/saves/jsonfile"
	"errant/saves/safefile"
)

// storedChat is a [table.Chat] in its file. Players are numbered as a room's places are.
type storedChat struct {
	Version int            `json:"version"`
	Muted   [2]bool        `json:"muted"`
	Remarks []storedRemark `json:"remarks"`
}

type storedRemark struct {
	By   rules.Color `json:"by"`
	At   time.Time   `json:"at"`
	Text string      `json:"text"`
}

var chatFormat = jsonfile.Format[storedChat]{
	Version: 1,
	New:     func() *storedChat { return &storedChat{Version: 1} },
	Check: func(chat *storedChat) error {
		if slices.ContainsFunc(chat.Remarks, func(r storedRemark) bool { return r.By > rules.Black }) {
			return errors.New("a remark is by neither player")
		}
		return nil
	},
}

// openChat is the folder's, and also counts what is written to a player who is not there.
func (r *room) openChat() (table.Chat, func(table.Chat) error) {
	last, save := r.hall.folder.openChat(r.ID)
	return last, func(chat table.Chat) error {
		if err := save(chat); err != nil {
			return err
		}
		r.hall.mu.Lock()
		defer r.hall.mu.Unlock()
		for place, muted := range chat.Muted {
			if muted {
				r.setUnread(place, 0)
			} else if remark := newest(chat); remark != newest(last) && int(remark.By) != place && r.present[place] == 0 {
				r.setUnread(place, min(r.Unread[place]+1, len(chat.Remarks)))
			}
		}
		last = chat
		return nil
	}
}

func newest(chat table.Chat) table.Remark {
	if len(chat.Remarks) == 0 {
		return table.Remark{}
	}
	return chat.Remarks[len(chat.Remarks)-1]
}

func (r *room) setUnread(place, messages int) {
	if r.Unread[place] != messages {
		r.Unread[place] = messages
		r.keep()
		r.hall.announce()
	}
}

// ReadChat notes that the visitor is being shown the chat, and returns how much of
// it is new. A visitor with a screen need not call it.
func (v *Visit) ReadChat() (unread int) {
	v.room.hall.mu.Lock()
	defer v.room.hall.mu.Unlock()
	if v.place != watching {
		unread = v.room.Unread[v.place]
		v.room.setUnread(v.place, 0)
	}
	return unread
}

// openChat returns a room's chat and the way to save it. If its file cannot be
// read the game goes on, and each attempt to overwrite the file fails.
func (f folder) openChat(id string) (chat table.Chat, save func(table.Chat) error) {
	path := filepath.Join(f.dir, "games", id+".chat.json")
	data, err := safefile.Read(path)
	if err == nil {
		chat, err = decodeChat(data)
	}
	if err != nil {
		return table.Chat{}, func(table.Chat) error { return fmt.Errorf("%s: %w", path, err) }
	}
	return chat, func(chat table.Chat) error {
		stored := storedChat{Version: chatFormat.Version, Muted: chat.Muted}
		for _, remark := range chat.Remarks {
			stored.Remarks = append(stored.Remarks, storedRemark(remark))
		}
		data, err := chatFormat.Encode(&stored)
		if err != nil {
			return err
		}
		return f.write(path, data)
	}
}

func decodeChat(data []byte) (table.Chat, error) {
	stored, err := chatFormat.Decode(data)
	if err != nil {
		return table.Chat{}, err
	}
	chat := table.Chat{Muted: stored.Muted}
	for _, remark := range stored.Remarks {
		remark.Text = text.Shorten(text.Line(remark.Text), table.LongestRemark)
		chat.Remarks = append(chat.Remarks, table.Remark(remark))
	}
	return chat, nil
}
