package club

import (
	"database/sql"
	"time"

	"errant/play/table"
	"errant/rules"
)

func loadChat(q *querier, r *room) (table.Chat, error) {
	scan := func(rows *sql.Rows) (table.ChatEntry, error) {
		var entry table.ChatEntry
		var sentAt int64
		err := rows.Scan(&entry.By, &sentAt, &entry.Text)
		entry.At = time.Unix(sentAt, 0)
		return entry, err
	}
	entries, err := queryAll(q, scan, "SELECT seat, sent_at, text FROM messages WHERE room_id = ? ORDER BY id", r.id)
	return table.Chat{Entries: entries, Muted: [2]bool{r.seats[0].muted, r.seats[1].muted}}, err
}

func insertChatEntry(tx *querier, id roomID, entry table.ChatEntry) error {
	return tx.exec("INSERT INTO messages (room_id, seat, sent_at, text) VALUES (?, ?, ?, ?)", id, entry.By, entry.At.Unix(), entry.Text)
}

// SaveChatEntry implements [table.Host]. It also counts the message as unread,
// unless the opponent has the game on screen or has muted the chat.
func (o *openRoom) SaveChatEntry(entry table.ChatEntry) error {
	c := o.club
	opponent := int(entry.By.Other())
	c.mu.Lock()
	opponentAway := o.present[opponent] == 0
	c.mu.Unlock()

	err := c.db.write(func(tx *querier) error {
		if err := insertChatEntry(tx, o.id, entry); err != nil {
			return err
		}
		err := tx.exec(`
			DELETE FROM messages WHERE id IN (SELECT id FROM messages WHERE room_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
			o.id, table.ChatLength)
		if err != nil || !opponentAway {
			return err
		}
		return tx.exec("UPDATE seats SET unread = min(unread + 1, ?) WHERE room_id = ? AND number = ? AND NOT muted",
			table.ChatLength, o.id, opponent)
	})
	if err == nil && opponentAway {
		c.notifyLobby()
	}
	return err
}

// SaveMuted implements [table.Host]. Muting also clears the count of unread messages.
func (o *openRoom) SaveMuted(player rules.Color, muted bool) error {
	err := o.club.db.write(func(tx *querier) error {
		return tx.exec("UPDATE seats SET muted = ?1, unread = iif(?1, 0, unread) WHERE room_id = ?2 AND number = ?3", muted, o.id, player)
	})
	if err == nil {
		o.club.notifyLobby()
	}
	return err
}

// ReadChat notes that the visitor is being shown the chat, and returns how many
// messages are new. A visitor with a screen need not call it. If the note cannot be
// saved, the messages stay unread, and the game can still be shown.
func (v *Visit) ReadChat() int {
	if v.seat == noSeat {
		return 0
	}
	c := v.room.club
	unread, err := queryValue[int](c.db.reader, "SELECT unread FROM seats WHERE room_id = ? AND number = ?", v.room.id, v.seat)
	if err != nil || unread == 0 {
		return 0
	}
	err = c.write(func(tx *querier) error {
		return tx.exec("UPDATE seats SET unread = max(unread - ?, 0) WHERE room_id = ? AND number = ?", unread, v.room.id, v.seat)
	})
	if err == nil {
		c.notifyLobby()
	}
	return unread
}
