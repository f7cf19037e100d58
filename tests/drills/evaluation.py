import math
from itertools import combinations
from statistics import mean, pstdev

from sklearn.metrics import adjusted_rand_score


def distances(X):
    P, Q, R = ((length / 10, mass) for length, mass in X)
    assert not math.isclose(math.dist(P, Q), math.dist(P, R))
    nearer = "Q" if math.dist(P, Q) < math.dist(P, R) else "R"
    return math.dist(X[0], X[1]), math.dist(X[0], X[2]), nearer


def scaling(x, asked):
    return mean(x), pstdev(x), (x[asked] - mean(x)) / pstdev(x)


def silhouette(x, labels, point):
    others = [j for j in range(len(x)) if j != point]
    means = {c: mean(abs(x[j] - x[point]) for j in others if labels[j] == c) for c in set(labels)}
    a = means.pop(labels[point])
    b, third = sorted(means.values())
    assert b < third
    return a, b, (b - a) / max(a, b)


def rand_index(classes, labels):
    pairs = [
        (classes[i] == classes[j], labels[i] == labels[j]) for i, j in combinations(range(6), 2)
    ]
    luck = sum(a for a, _ in pairs) * sum(b for _, b in pairs) / len(pairs)
    return sum(a and b for a, b in pairs), luck, adjusted_rand_score(classes, labels)


ANSWERS = {
    "distances": distances,
    "scaling": scaling,
    "silhouette": silhouette,
    "rand-index": rand_index,
}
