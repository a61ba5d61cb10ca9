"""The compiled side of hidden games. An edit here recompiles every kernel of this folder."""
