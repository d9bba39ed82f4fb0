package club

// A transaction is a write whose effects outside the database, such as news, wait
// until it has been committed. If it fails, they never happen.
type transaction struct {
	*querier
	club    *Club
	effects []func()
}

// transact is [Club.write] for a change that has such effects. They run on the caller's goroutine.
func (c *Club) transact(change func(tx *transaction) error) error {
	tx := &transaction{club: c}
	err := c.write(func(q *querier) error {
		tx.querier = q
		return change(tx)
	})
	if err != nil {
		return err
	}
	for _, effect := range tx.effects {
		effect()
	}
	return nil
}

func (tx *transaction) afterCommit(effect func()) { tx.effects = append(tx.effects, effect) }
