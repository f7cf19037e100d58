"""A player's picture, as tests measure it."""


def share_of(player, place):
    """How far across and down a player's first picture a place in the data lies."""
    ax = player.frames.canvases[0].first_panel(player.frames.steps(player.step)[0])
    u, v = ax.figure.transFigure.inverted().transform(ax.transData.transform(place))
    return u, 1 - v
