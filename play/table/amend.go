package table

import "errant/saves"

// Amend lets the table's owner change the record itself, as a letter does, and
// then saves and shows it. The change must leave the record alone if it fails.
func (t *Table) Amend(change func(*saves.Record) error) error {
	return t.do(func() error {
		err := change(t.record)
		if err == nil {
			t.commit()
		}
		return err
	})
}
