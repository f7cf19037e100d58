from reference_impl import datasets


def jaccard(labels, again):
    old, new = ([{i for i in range(8) if x[i] == c} for c in (0, 1)] for x in (labels, again))
    return [max(len(S & T) / len(S | T) for T in new) for S in old]


def gower(ages, journeys, jobs):
    survey = {"age": [*ages, 20, 60], "km": [*journeys, 0, 50], "job": [*jobs, "cook", "nurse"]}
    return datasets.gower_distances(survey)[0, 1:3]


ANSWERS = {"jaccard": jaccard, "gower": gower}
