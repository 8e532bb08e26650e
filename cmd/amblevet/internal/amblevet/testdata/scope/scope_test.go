package scope

import "time"

func (d *Dash) timed() time.Time { return time.Now() }
