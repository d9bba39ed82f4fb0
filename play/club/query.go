package club

import (
	"context"
	"database/sql"
	"sync"
)

// A querier runs SQL statements, and prepares each only once. The database has one
// for reading, and passes another to each write, which runs inside a transaction.
type querier struct {
	target interface {
		PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	}
	statements sync.Map // from a query's text to its *sql.Stmt
}

func (q *querier) prepare(query string) (*sql.Stmt, error) {
	if cached, ok := q.statements.Load(query); ok {
		return cached.(*sql.Stmt), nil
	}
	statement, err := q.target.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, err
	}
	cached, preparedTwice := q.statements.LoadOrStore(query, statement)
	if preparedTwice {
		statement.Close()
	}
	return cached.(*sql.Stmt), nil
}

// closeStatements releases all the prepared statements.
func (q *querier) closeStatements() {
	for _, statement := range q.statements.Range {
		statement.(*sql.Stmt).Close()
	}
}

// exec runs a statement that returns no rows.
func (q *querier) exec(query string, args ...any) error {
	statement, err := q.prepare(query)
	if err != nil {
		return err
	}
	_, err = statement.Exec(args...)
	return err
}

// forEach calls visit for each row of a query. Visit must not run another
// statement, since all connections may be in use.
func (q *querier) forEach(visit func(*sql.Rows) error, query string, args ...any) error {
	statement, err := q.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// queryAll returns the rows of a query, each converted by scan.
func queryAll[T any](q *querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var values []T
	collect := func(rows *sql.Rows) error {
		value, err := scan(rows)
		values = append(values, value)
		return err
	}
	if err := q.forEach(collect, query, args...); err != nil {
		return nil, err
	}
	return values, nil
}

// queryOne is queryAll for a query with at most one row. With none it returns [sql.ErrNoRows].
func queryOne[T any](q *querier, scan func(*sql.Rows) (T, error), query string, args ...any) (T, error) {
	var none T
	values, err := queryAll(q, scan, query, args...)
	if err != nil {
		return none, err
	}
	if len(values) == 0 {
		return none, sql.ErrNoRows
	}
	return values[0], nil
}

// queryValue is queryOne for a query with one column.
func queryValue[T any](q *querier, query string, args ...any) (T, error) {
	return queryOne(q, scanValue[T], query, args...)
}

func scanValue[T any](rows *sql.Rows) (T, error) {
	var value T
	err := rows.Scan(&value)
	return value, err
}
