"""A play-by-email judge for board games. Its public interface is the `adjudicator` command."""
