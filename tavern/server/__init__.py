"""Running on somebody's laptop: the data folder, the network, static files and the commands."""
