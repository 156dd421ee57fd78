package launch

import "github.com/alecthomas/kong"

// Universe runs the server's command line, offering some games. It returns when the
// command is done, or exits with an error.
func Universe(games ...Game) {
	run("universe", "Serves multiplayer games to worlds on this network.", new(universeCommands), games)
}

type universeCommands struct {
	Version kong.VersionFlag `help:"Show the version." env:"-"`

	Serve  serveCommand  `cmd:"" default:"withargs" help:"Run the universe. This is what happens with no command."`
	Tables tablesCommand `cmd:"" help:"List the stored tables."`
	Export exportCommand `cmd:"" help:"Write a table's record to standard output."`
	Import importCommand `cmd:"" help:"Add a record, or a console Ludo save, as a new table, and print its name."`
	Delete deleteCommand `cmd:"" help:"Delete stored tables for good."`
	Backup backupCommand `cmd:"" help:"Copy the database to a new file, even while the universe runs."`
	Report reportCommand `cmd:"" help:"List who came and what they did, even while the universe runs."`
	Forget forgetCommand `cmd:"" help:"Delete what is kept about a player, or a whole class."`
	Trace  traceCommand  `cmd:"" help:"Draw a record as a sequence diagram."`
	New    newCommand    `cmd:"" help:"Make a folder with a working game of your own."`
	Pack   packCommand   `cmd:"" help:"Turn a game of your own into one file, which any universe can offer safely."`
	Submit submitCommand `cmd:"" help:"Hand a game in to a universe, for the class to play."`
}
