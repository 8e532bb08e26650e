// Command nakama is a plugin for the Nakama game server, whose matches are amble worlds. See docs/nakama.md.
package main

import (
	"context"
	"database/sql"
	"embed"
	"sync"

	"github.com/heroiclabs/nakama-common/runtime"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/level"
)

//go:embed level.obj
var files embed.FS

const matchName = "amble"

// InitModule is what Nakama calls once it has loaded the plugin.
func InitModule(_ context.Context, _ runtime.Logger, _ *sql.DB, _ runtime.NakamaModule, nakama runtime.Initializer) error {
	mesh, err := asset.Loader{FS: files}.LoadMesh("level.obj")
	if err != nil {
		return err
	}
	shared, err := level.New(mesh)
	if err != nil {
		return err
	}
	if err := nakama.RegisterRpc("amble_match", new(lobby).matchID); err != nil {
		return err
	}
	return nakama.RegisterMatch(matchName, func(context.Context, runtime.Logger, *sql.DB, runtime.NakamaModule) (runtime.Match, error) {
		return newMatch(shared)
	})
}

// lobby sends players to one match until that is full or over. A game would use Nakama's matchmaker.
type lobby struct {
	mutex  sync.Mutex
	latest string
}

func (l *lobby) matchID(ctx context.Context, _ runtime.Logger, _ *sql.DB, nk runtime.NakamaModule, _ string) (_ string, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if running, _ := nk.MatchGet(ctx, l.latest); running == nil || running.Size >= maxPlayers { // It fails for "".
		l.latest, err = nk.MatchCreate(ctx, matchName, nil)
	}
	return l.latest, err
}

func main() {} // A plugin's never runs.
