// Package catalog forwards to [rules.Variant.Description] until its last callers have
// moved.
package catalog

import "errant/rules"

// Of is [rules.Variant.Description].
func Of(v rules.Variant) *rules.Description { return v.Description() }
