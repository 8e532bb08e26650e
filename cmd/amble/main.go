// Command amble plays scenarios and recordings, describes and benchmarks levels, and hosts rooms. See docs/commands.md.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	_ "github.com/amble/amble/ability" // so that files can name the optional abilities
)

// commands has a field for each command, whose type has a method Run(*console) error.
type commands struct {
	Run     runCommand     `cmd:"" help:"Simulate a scenario, or the built-in obstacle course."`
	Example exampleCommand `cmd:"" help:"Print the built-in scenario, to start one of your own from."`
	Replay  replayCommand  `cmd:"" help:"Play a recording and verify it."`
	Inspect inspectCommand `cmd:"" help:"Describe a level file."`
	Bake    bakeCommand    `cmd:"" help:"Write a level as one binary file, which has the same hash on a server and in a browser."`
	Bench   benchCommand   `cmd:"" help:"Time a crowd of characters in a level."`
	Serve   serveCommand   `cmd:"" help:"Host rooms of a level or scenario over WebTransport and WebSocket."`
	Bots    botsCommand    `cmd:"" help:"Load a server with real clients, and report corrections, bandwidth and tick time."`
	Pose    poseCommand    `cmd:"" help:"List the clips and joints of a model, and draw a contact sheet of a blend."`
	Play    playCommand    `cmd:"" help:"Serve the playground, to try amble in a browser."`
	Version versionCommand `cmd:"" help:"Print the versions of amble, its simulation and its protocol."`
}

// playCommand runs only in a build with the tag playground.
type playCommand struct {
	Listen string `default:"127.0.0.1:7780" placeholder:"HOST:PORT" help:"Where to listen (${default}). Port 0 picks a free one."`
}

// console is where a command writes.
type console struct {
	out, err io.Writer
	named    []string // the files that its scenarios have read
}

// checkedFile keeps its first failure, so that no print needs a check of its own.
type checkedFile struct {
	file *os.File
	err  error
}

func (f *checkedFile) Stat() (os.FileInfo, error) { return f.file.Stat() }

func (f *checkedFile) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	f.err = cmp.Or(f.err, err)
	return n, err
}

func main() {
	signal.Ignore(syscall.SIGPIPE)                                  // A write fails instead, and files and rooms are closed in order.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") // It would be a line of plain text in a JSON log.
	stdout := &checkedFile{file: os.Stdout}
	err := execute(os.Args[1:], &console{out: stdout, err: os.Stderr})
	if errors.Is(stdout.err, syscall.EPIPE) { // as into head, which is no news
		os.Exit(1)
	}
	if err := cmp.Or(err, stdout.err); err != nil {
		fmt.Fprintln(os.Stderr, "amble:", printable(err.Error()))
		os.Exit(1)
	}
}

func execute(args []string, c *console) error {
	parser, err := kong.New(&commands{}, kong.Name("amble"), kong.Writers(c.out, c.err), serveDefaults,
		kong.Description("A deterministic character controller. Start with: amble run"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see amble --help)", err)
	}
	return command.Run(c)
}
