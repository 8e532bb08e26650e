package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/amble/amble"
	"github.com/amble/amble/replay"
	"github.com/amble/amble/scenario"
)

type replayCommand struct {
	Recording string `arg:"" help:"A file from amble run --record, a server or package replay."`
	watchFlags
	World *int        `placeholder:"N" help:"Play only this one of a recording's worlds, from 0. --seek, --until, --trace and --plot are for one."`
	Seek  *amble.Tick `placeholder:"TICK" help:"Start at this tick, by way of the snapshot before it."`
	Until *amble.Tick `placeholder:"TICK" help:"Stop at this tick."`
}

func (cmd *replayCommand) Run(c *console) error {
	if err := cmd.check(); err != nil {
		return err
	}
	file, err := os.Open(cmd.Recording)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read from
	player, err := whileShowing(c, "reading "+cmd.Recording, func() (*replay.Player, error) { return cmd.open(file) })
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.Recording, err)
	}
	for {
		index, count := player.Worlds()
		if err := cmd.playWorld(c, player); err != nil || index+1 == count || cmd.isForOneWorld() {
			return err
		}
		if err := player.SeekWorld(index + 1); err != nil {
			return fmt.Errorf("%s: %w", cmd.Recording, err)
		}
	}
}

func (cmd *replayCommand) isForOneWorld() bool {
	return cmd.World != nil || cmd.Seek != nil || cmd.Until != nil || cmd.watchFlags != watchFlags{}
}

func (cmd *replayCommand) playWorld(c *console, player *replay.Player) error {
	files, title := c.outputs(cmd.Recording), cmd.Recording
	if index, count := player.Worlds(); count > 1 {
		title += fmt.Sprintf(", world %d of 0 to %d", index, count-1)
	}
	audience, err := cmd.watch(player.World(), title, func(id amble.ID) scenario.Character { return labelled(player, id) }, files)
	var ending error
	if err == nil {
		ending, err = cmd.play(c, player, audience)
	}
	if err := files.Finish(err); err != nil {
		return err
	}
	audience.summary.print(files.Summary)
	if err := verdict(files.Summary, player, audience.summary, ending); err != nil {
		return fmt.Errorf("%s: %w", cmd.Recording, err)
	}
	return nil
}

func (cmd *replayCommand) open(file *os.File) (*replay.Player, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("is not an ordinary file, which a player needs in order to seek")
	}
	player, err := replay.Open(file, info.Size())
	if err == nil && cmd.World != nil {
		err = player.SeekWorld(*cmd.World)
	}
	if err == nil && cmd.Seek != nil {
		err = player.Seek(*cmd.Seek)
	}
	if err == nil && cmd.Until != nil && *cmd.Until < player.World().Tick() {
		err = fmt.Errorf("--until is %d, but playing starts at tick %d", *cmd.Until, player.World().Tick())
	}
	return player, err
}

func labelled(player *replay.Player, id amble.ID) scenario.Character {
	who := scenario.Character{ID: id, Name: cmp.Or(player.Label(id, nameLabel), fmt.Sprint("#", id))}
	if json.Unmarshal([]byte(player.Label(id, blendLabel)), &who.Blend) != nil {
		who.Blend = nil // it has none, or the game uses the label for something else
	}
	return who
}

// play returns why the recording stopped early, if it did, apart from any failure to write.
func (cmd *replayCommand) play(c *console, player *replay.Player, a *audience) (ending, err error) {
	w := player.World()
	_, last := player.Ticks()
	bar := c.showProgress("playing", int(min(last, *cmp.Or(cmd.Until, &last))-w.Tick()))
	defer bar.stop()
	for err == nil && (cmd.Until == nil || w.Tick() < *cmd.Until) {
		if ending := player.Step(); errors.Is(ending, io.EOF) || player.World() != w {
			break
		} else if ending != nil {
			return ending, nil
		}
		err = a.seeTick()
		bar.done.Add(1)
	}
	return nil, err
}

// verdict says how the playback compared. Divergence is an error only under the version that made the recording.
func verdict(out io.Writer, player *replay.Player, s *summary, ending error) error {
	divergences, foreign := player.Divergences(), player.SimulationVersion() != amble.SimulationVersion
	if foreign {
		fmt.Fprintf(out, "Recorded with simulation version %d and played with %d, going on from each snapshot.\n",
			player.SimulationVersion(), amble.SimulationVersion)
	}
	for _, d := range divergences[:min(len(divergences), maxHighlights)] {
		fmt.Fprintf(out, "Diverges at tick %d", d.Tick)
		if d.Difference.Field != "" {
			fmt.Fprintf(out, "; at the snapshot of tick %d, %s", d.Snapshot, printable(s.explain(d.Difference)))
		}
		fmt.Fprintln(out)
	}
	printRest(out, len(divergences)-maxHighlights)
	if len(divergences) == 0 {
		fmt.Fprintf(out, "Verified: ticks %d to %d came out as recorded.\n", s.first, s.world.Tick())
	}
	switch {
	case ending != nil:
		return fmt.Errorf("played up to tick %d: %w", s.world.Tick(), ending)
	case len(divergences) > 0 && !foreign:
		return fmt.Errorf("diverges at tick %d", divergences[0].Tick)
	}
	return nil
}
