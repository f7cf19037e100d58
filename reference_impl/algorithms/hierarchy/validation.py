"""What the hierarchical methods need of their arguments."""

from reference_impl.inputs import Arguments


def require_one_cut(arguments: Arguments) -> None:
    given = [name for name in ("k", "height", "depth") if arguments[name] is not None]
    if len(given) != 1:
        problem = f"{' and '.join(given)} each ask for a cut" if given else "no cut is asked for"
        raise ValueError(
            f"{problem}: give exactly one of k (a count of clusters), height and depth"
        )


def require_sound_settings(arguments: Arguments) -> None:
    require_one_cut(arguments)
    linkage, metric = arguments["linkage"], arguments["metric"]
    if linkage in ("ward", "centroid") and metric != "euclidean":
        raise ValueError(
            f'linkage="{linkage}" cannot be used with metric="{metric}": it measures between the '
            "clusters' means, which needs coordinates and Euclidean distance. "
            'Choose linkage="average", "complete" or "single", or pass points and leave out metric'
        )
