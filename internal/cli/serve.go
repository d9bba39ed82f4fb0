//go:build !windows

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"modernc.org/sqlite"

	"errant/internal/server"
	"errant/play/club"
	"errant/saves"
)

func newServeCommand() *cobra.Command {
	var options serveOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Host games over SSH",
		Long: `Host all three games over SSH, with a lobby, members, tournaments and an
archive. A player needs only ssh.

Only this machine can connect, unless --listen says otherwise. The host key and
the database are kept in the folder "server" of the data folder, and games go on
after a restart. The log goes to standard error.`,
		Example: `  errant serve
  errant serve --listen :23234 --address chess.example.org --authorized-keys friends.pub

  ssh -p 23234 HOST                  # a player opens the lobby
  ssh -p 23234 -t HOST join CODE     # or goes straight to a game
  ssh -p 23234 HOST help             # or plays by correspondence, with no terminal`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := options.config(command.Flags())
			if err != nil {
				return err
			}
			config.Log = slog.New(slog.NewTextHandler(command.ErrOrStderr(), nil))
			return serve(command.Context(), options.listen, config)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.listen, "listen", "127.0.0.1:23234", "the `ADDRESS:PORT` to listen on")
	flags.StringVar(&options.address, "address", "", "the `HOST[:PORT]` that invitations name, if friends reach the server by another")
	flags.StringVar(&options.authorizedKeys, "authorized-keys", "", "admit only the public keys in this `FILE`")
	flags.DurationVar(&options.grace, "grace", server.DefaultLimits().Grace, "the `TIME` for which a player may be away before the opponent can claim the win of a game with a running clock, or may be late for a tournament's round")
	flags.StringVar(&options.keep, "keep", "", "delete finished games after this `DURATION`, such as 90d (default: keep them)")
	flags.StringVar(&options.notify, "notify", "", "run this `PROGRAM`, with no shell, for each piece of news, which it reads as JSON")
	command.AddCommand(newBackupCommand(), newServeExportCommand(), newStrikeCommand())
	return command
}

func serverDir() string { return filepath.Join(saves.DataDir(), "server") }

// serveOptions holds the flags of errant serve, as they were typed.
type serveOptions struct {
	listen, address, authorizedKeys, keep, notify string
	grace                                         time.Duration
}

// config checks the options, and returns the server's configuration without its log.
func (o serveOptions) config(flags *pflag.FlagSet) (server.Config, error) {
	config := server.Config{Dir: serverDir(), AuthorizedKeys: o.authorizedKeys, Limits: server.DefaultLimits()}
	config.Limits.Grace = o.grace
	host, _, err := net.SplitHostPort(o.listen)
	if err != nil {
		return config, usagef("--listen must be ADDRESS:PORT, such as 127.0.0.1:23234 or :23234, not %.40q", o.listen)
	}
	if flags.Changed("address") {
		config.Address, err = club.ParseAddress(o.address)
		if err != nil {
			return config, usagef("--address cannot be %.40q: %v", o.address, err)
		}
	} else if host != "" && net.ParseIP(host) == nil {
		config.Address.Host = host
	}
	// An unset shell variable must not admit everyone.
	if flags.Changed("authorized-keys") && o.authorizedKeys == "" {
		return config, usagef("--authorized-keys needs a file")
	}
	if o.grace <= 0 {
		return config, usagef("--grace must be more than zero, such as 90s or 5m")
	}
	if flags.Changed("keep") {
		config.Limits.Keep, err = parseAge(o.keep)
		if err != nil {
			return config, usagef("--keep must be more than zero, in days, hours or less, such as 90d or 12h, not %.40q", o.keep)
		}
	}
	if flags.Changed("notify") {
		config.Notify, err = exec.LookPath(o.notify)
		if err != nil {
			return config, usagef("--notify needs a program, without arguments: %v", err)
		}
	}
	return config, nil
}

// parseAge reads a positive duration as Go writes them, or a number of days such as "90d".
func parseAge(text string) (time.Duration, error) {
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		days, err := strconv.ParseUint(number, 10, 16)
		if err != nil {
			return 0, err
		}
		text = fmt.Sprint(24*days, "h")
	}
	age, err := time.ParseDuration(text)
	if err == nil && age <= 0 {
		return 0, errors.New("it is not positive")
	}
	return age, err
}

// paceCollector trades memory for delay. Drawing makes much short-lived garbage, and each
// collection holds up the moves made during it, for longer the more sessions there are.
// So a busy server collects less often.
func paceCollector(sessions int) {
	const idlePercent, sessionsPerPercent = 300, 2
	debug.SetGCPercent(idlePercent + sessions/sessionsPerPercent)
}

// serve runs a server until a signal stops it.
func serve(ctx context.Context, address string, config server.Config) error {
	stopSignals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stopSignals = append(stopSignals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, stopSignals...)
	defer stop()
	// A hang-up also ends whatever reads the log, and the next line must not end the server.
	signal.Ignore(syscall.SIGPIPE)
	if os.Getenv("GOGC") == "" {
		config.OnSessionStart = paceCollector
	}
	// fdatasync is as durable as fsync, but does not wait for the file system to save
	// a timestamp. It is not available on macOS, which the error says.
	_, _ = sqlite.Fdatasync(true)
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	defer listener.Close()
	host, err := server.New(config)
	if err != nil {
		return err
	}
	return host.Serve(ctx, listener)
}
