//go:build !windows

package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"errant/internal/server"
	"errant/play/club"
	"errant/saves"
)

func newServeCommand() *cobra.Command {
	var address, public, keep string
	config := server.Config{Limits: server.DefaultLimits()}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Host games over SSH",
		Long: `Host all three games over SSH, with a lobby. A player needs only ssh.

Only this machine can connect, unless --listen says otherwise. The host key and
the games are kept in the folder "server" of the data folder, and games go on
after a restart. The log goes to standard error.`,
		Example: `  errant serve
  errant serve --listen :23234 --address chess.example.org --authorized-keys friends.pub

  ssh -p 23234 HOST                  # a player opens the lobby
  ssh -p 23234 -t HOST join CODE     # or goes straight to a game
  ssh -p 23234 HOST help             # or plays by correspondence, with no terminal`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			host, _, err := net.SplitHostPort(address)
			if err != nil {
				return usagef("--listen must be ADDRESS:PORT, such as 127.0.0.1:23234 or :23234, not %.40q", address)
			}
			if command.Flags().Changed("address") {
				if config.Address, err = club.ParseAddress(public); err != nil {
					return usagef("--address cannot be %.40q: %v", public, err)
				}
			} else if host != "" && net.ParseIP(host) == nil {
				config.Address.Host = host
			}
			if command.Flags().Changed("authorized-keys") && config.AuthorizedKeys == "" {
				return usagef("--authorized-keys needs a file") // an unset shell variable must not admit everyone
			}
			if config.Limits.Grace <= 0 {
				return usagef("--grace must be more than zero, such as 90s or 5m")
			}
			if command.Flags().Changed("keep") {
				if config.Limits.Keep, err = parseAge(keep); err != nil {
					return usagef("--keep must be more than zero, in days, hours or less, such as 90d or 12h, not %.40q", keep)
				}
			}
			config.Dir = filepath.Join(saves.DataDir(), "server")
			config.Log = slog.New(slog.NewTextHandler(command.ErrOrStderr(), nil))
			return serve(command, address, config)
		},
	}
	flags := command.Flags()
	flags.StringVar(&address, "listen", "127.0.0.1:23234", "the `ADDRESS:PORT` to listen on")
	flags.StringVar(&public, "address", "", "the `HOST[:PORT]` that invitations name, if friends reach the server by another")
	flags.StringVar(&config.AuthorizedKeys, "authorized-keys", "", "admit only the public keys in this `FILE`")
	flags.DurationVar(&config.Limits.Grace, "grace", config.Limits.Grace, "the `TIME` for which a player may be away before the opponent can claim the win of a game with a running clock")
	flags.StringVar(&keep, "keep", "", "delete finished games after this `DURATION`, such as 90d (default: keep them)")
	return command
}

// paceCollector trades memory for delay. Drawing makes much short-lived garbage, and on a
// busy server each collection holds up the moves made during it, so there they must be rare.
func paceCollector(sessions int) { debug.SetGCPercent(300 + sessions/2) }

// parseAge reads a positive duration as Go writes them, or a number of days.
func parseAge(s string) (age time.Duration, err error) {
	if number, inDays := strings.CutSuffix(s, "d"); inDays {
		days, err := strconv.ParseUint(number, 10, 16)
		if s = fmt.Sprint(24*days, "h"); err != nil {
			return 0, err
		}
	}
	if age, err = time.ParseDuration(s); err == nil && age <= 0 {
		err = errors.New("it is not positive")
	}
	return age, err
}

func serve(command *cobra.Command, address string, config server.Config) error {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(command.Context(), endings...)
	defer stop()
	// A hang-up also ends whatever reads the log, and the next line must not end the server.
	signal.Ignore(syscall.SIGPIPE)
	if os.Getenv("GOGC") == "" {
		config.OnSessions = paceCollector
		paceCollector(0)
	}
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
