"""An operation's inputs as the parameters of a tool."""
