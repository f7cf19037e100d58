"""Each typical mistake in the assignments' rubrics, as an edit to the model solution."""

MISTAKES = {
    "kmeans": {
        "Straight-line distances": (
            "np.abs(X[:, None, :] - centers[None, :, :]).sum(axis=2)",
            "np.linalg.norm(X[:, None] - centers, axis=2)",
        ),
        "Only two coordinates": (
            "X[:, None, :] - centers[None, :, :]",
            "(X[:, None] - centers)[..., :2]",
        ),
        "Means for medians": ("np.median", "np.mean"),
        "An empty cluster is not handled": ("np.any(labels == c)", "True"),
        "The centres are overwritten": ("centers.astype(float)", "centers"),
        "J is a sum of squares": ("np.abs(X - centers[labels])", "np.square(X - centers[labels])"),
        "Farthest from the latest station only": ("X[rows]).min", "X[rows[-1:]]).min"),
    },
    "density": {
        "A point is its own neighbour": ("np.fill_diagonal(closeness, 0)", "pass"),
        "Every zero distance is left out": (
            "np.fill_diagonal(closeness, 0)",
            "closeness[D == 0] = 0",
        ),
        "Ties are ranked the other way": (
            'order = np.argsort(-rho, kind="stable")',
            'order = np.argsort(rho, kind="stable")[::-1]',
        ),
        "Peaks are chosen by delta alone": ("-rho * delta", "-delta"),
        "Points are visited in row order": (
            'in np.argsort(-rho, kind="stable")',
            "in range(len(X))",
        ),
        "Points join the nearest peak": ("labels[parent[i]]", "D[i, peaks].argmin()"),
        "One waterline for all clusters": ("rho[on_border & (labels == c)]", "rho[on_border]"),
    },
    "spectral": {
        "A point is its own first neighbour": ("[:, n_neighbors]", "[:, n_neighbors - 1]"),
        "The diagonal is left at 1": ("np.fill_diagonal(W, 0)", "pass"),
        "Always the volume of the inside": (
            "min(W[inside].sum(), W[~inside].sum())",
            "W[inside].sum()",
        ),
        "The mean is not weighted": ("degrees @ f / degrees.sum()", "f.mean()"),
        "Magnified by the largest value, not the largest size": ("np.abs(f).max()", "f.max()"),
        "The best set is not copied": ("inside.copy()", "inside"),
        "The sweep goes in row order": ("np.argsort(f)[:-1]", "range(len(f) - 1)"),
    },
    "mixtures": {
        "The factorial is left out": (" - gammaln(counts + 1)", ""),
        "0 log 0 is not handled": ("xlogy(counts, centers)", "counts * np.log(centers)"),
        "The weights are left out of the E-step": (" + np.log(weights)", ""),
        "Probabilities are added directly": (
            "logsumexp(log_joint, axis=1, keepdims=True)",
            "np.log(np.exp(log_joint).sum(axis=1, keepdims=True))",
        ),
        "Rates are divided by n": ("totals[:, None]", "len(X)"),
        "The weights are never updated": ("weights, centers = m_step", "_, centers = m_step"),
        "The fall in J has the wrong sign": ("previous - J", "J - previous"),
    },
    "robust": {
        "The last window is missed": ("len(x) - h + 1", "len(x) - h"),
        "The shortest window, not the least variance": ("key=np.var", "key=np.ptp"),
        "Straight-line distances": (
            "squared_distances(X, *fit(X[inliers]))",
            "((X - X[inliers].mean(axis=0)) ** 2).sum(axis=1)",
        ),
        "A threshold keeps too many in a tie": (
            'np.argsort(d2, kind="stable")[:h]',
            "d2 <= np.sort(d2)[h - 1]",
        ),
        "The trace for the determinant": ("np.linalg.det", "np.trace"),
        "No rescaling": (" * chi2.ppf(0.5, d) / np.median(d2)", ""),
        "Always two degrees of freedom": ("d = X.shape[1]", "d = 2"),
    },
    "fuzzy": {
        "Weights u, not u to the power m": ("memberships[:, c] ** m", "memberships[:, c]"),
        "The centre is not subtracted": ("** m, X - center", "** m, X"),
        "Plain Mahalanobis distances": ("np.linalg.det(S) ** (1 / X.shape[1]) * ", ""),
        "Always a square root of the determinant": ("(1 / X.shape[1])", "0.5"),
        "The memberships are always updated with m = 2": (
            "update_memberships(d2, m)",
            "update_memberships(d2, 2)",
        ),
        "The farthest pair of centres": ("[pairs].min()", "[pairs].max()"),
        "The separation is not squared": ('centers, centers, "sqeuclidean"', "centers, centers"),
    },
    "topics": {
        "The shared points are divided by the size of one neighbourhood": (
            "(2 * (K + 1) - both)",
            "(K + 1)",
        ),
        "The diagonal is left at 1": ("np.fill_diagonal(W, 0)", "pass"),
        "A point is its own neighbour in the picture's score": ("1 : K + 1", ":K"),
        "Neighbours must keep their order": ("np.isin(a, b)", "a == b"),
        "Each pair is counted twice": (
            "np.triu(labels[:, None] == labels, 1)",
            "(labels[:, None] == labels) & ~np.eye(len(W), dtype=bool)",
        ),
        "The vertex is not taken out first": ("sizes[labels[i]] -= 1", "sizes[labels[i]] -= 0"),
        "There is only one sweep": ("pulls.argmax(), True", "pulls.argmax(), False"),
    },
}
