"""Telling the rows of data from a second header row, summaries and remarks.

Evidence of a summary is counted in points. Each is about a factor of ten against a row of data.
"""

import numpy as np
import pandas as pd

SURE, DOUBTFUL, LONGEST_FOOTER = 3, 2, 10


def sort_rows(
    header: pd.Series, body: pd.DataFrame, values: pd.DataFrame, after_gap: np.ndarray
) -> tuple[dict[str, list[int]], list[int]]:
    """The rows that are evidently not data, by what they are; and those that may not be."""
    filled, first = body != "", body.columns[0]
    measured = values.count() >= filled.sum().clip(lower=1) / 2
    # Rows are labelled in the first column and in those of text, and few rows lack a label.
    labelled = filled.loc[:, ~measured].join(values[[first]].notna().loc[:, measured])
    unlabelled = ~labelled.loc[:, (~labelled).sum() < max(3, len(body) / 10)].all(axis=1)
    values = values.loc[:, measured]
    more = int(any(header) and _continues_header(header[measured], values, unlabelled.iloc[0]))
    rows = values.iloc[more:].dropna(how="all").index
    titles = pd.Series(body.to_numpy()[range(len(body)), filled.values.argmax(1)], body.index, str)
    points = _weigh(values.loc[rows].values, titles[rows], (unlabelled | after_gap)[rows].values)
    # Below the last number, remarks follow a summary or a gap, or begin where a number belongs.
    misplaced = filled[first] & (measured[first] and len(header) > 1)
    remark = (filled.sum(axis=1) == 1) & (after_gap | misplaced) | (points[-1:] >= SURE).any()
    guessed = {
        "more of the header": list(body.index[:more]),
        "a summary of other rows": list(rows[points >= SURE]),
        "a remark below the table": list(body.index[(remark & (body.index > rows.max())).cummax()]),
    }
    return guessed, list(rows[(points >= DOUBTFUL) & (points < SURE)])


def _continues_header(names: pd.Series, values: pd.DataFrame, unlabelled: bool) -> bool:
    """Whether the first row names columns, as the years under "sales" do. It takes two signs."""
    row = values.iloc[0].dropna()
    rest, years = values.iloc[1:][row.index], range(1900, 2100)
    shared = (names.duplicated() | (names == "") & (names != "").cummax()).any()
    near = row.between(2 * rest.min() - rest.max(), 2 * rest.max() - rest.min())
    outlying = len(row) > 0 and len(rest) > 2 and not near.any()
    dated = len(row) > 0 and row.isin(years).all() and not rest.isin(years).any(axis=None)
    return len(rest) > 0 and sum(map(bool, [shared, unlabelled, outlying, dated])) >= 2


@np.errstate(all="ignore")  # A statistic that overflows equals nothing.
def _weigh(values: np.ndarray, titles: pd.Series, apart: np.ndarray) -> np.ndarray:
    """Each row's points. A total may open the table or close any group, and a footer ends it."""
    total = titles.str.fullmatch(r"((.* |sub)?totals?|sum):?", case=False).to_numpy()
    once = ~titles.duplicated(keep=False)  # A rating of "Average" recurs.
    mean = (once & titles.str.fullmatch("(mean|average):?", case=False)).to_numpy()

    def points(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        # A total may be rounded or out of date, but is still the one large row, as no mean can be.
        above = (values[rows] > 0.8 * np.nansum(abs(values[others]), axis=0)).sum(axis=1)
        large = above > np.isfinite(values[rows]).sum(axis=1) / 2
        own = _surprise(values[rows], values[others]) + 2 * (total[rows] | mean[rows] & ~large)
        own += above.clip(max=2) * large * (large.sum() == 1 and values[others].any(1).sum() > 2)
        return own + 2 * ((own >= 1) & (apart | np.append(False, scores[:-1] >= SURE))[rows])

    scores = 2.0 * (total | mean)  # A name alone raises a doubt, and no more.
    start, running = 0, np.zeros(values.shape[1])
    for r, row in enumerate(np.nan_to_num(values)):
        if np.count_nonzero(abs(row - running) < 1e-9 * abs(row)) > np.count_nonzero(row) / 2:
            scores[r] = points(np.array([r]), np.arange(start, r))[0] - 1  # as any row may try
        start, running = (r + 1, 0 * row) if scores[r] >= SURE else (start, running + row)
    # In a footer, one sure row vouches for the rest, and a row that fits nothing counts against it.
    rest = np.flatnonzero(scores < SURE)
    footers = [points(rest[-n:], rest[:-n]) for n in range(1, min(LONGEST_FOOTER, len(rest) - 1))]
    if sure := [f for f in footers if f[0] >= 0.5 and f.max() - 3 * sum(f < 0.5) >= SURE]:
        footer = max(sure, key=sum)
        scores[rest[-len(footer) :]] = np.where(footer < 0.5, DOUBTFUL, SURE)
    elif footers:
        scores[rest[-1]] = footers[0][0]
    rest = np.flatnonzero(scores < SURE)
    if len(rest) > 4 and np.isclose(values[rest[0]], np.nansum(values[rest[1:]], 0), 0.01).any():
        scores[rest[0]] = points(rest[:1], rest[1:])[0]
    return scores


def _surprise(rows: np.ndarray, block: np.ndarray) -> np.ndarray:
    """Points for each row's equalling one statistic of the block, to its last written digit."""
    data, written, step = pd.DataFrame(block), np.isfinite(rows), 1e-9 * abs(rows)
    for places in range(8, -1, -1):
        step = np.where(np.isclose(rows.round(places), rows, 1e-14, 0), 10.0**-places, step)
    # A value that the block has already, or that continues a straight line, is no surprise.
    copies = block[:, None] == rows
    expected = copies.any(axis=0) | np.isclose(rows, 2 * block[-1] - block[-2:][0], 1e-12, 0)
    # The odds against any other are from a Cauchy distribution, which allows for outliers.
    mean, sd, total = data.mean().values, data.std(ddof=0).values, data.sum().values
    odds = np.pi * (sd + (rows - mean) ** 2 / np.hypot(sd, step)) / step
    moments = np.array([total, mean, sd, data.std(), data.sem(), data.var(), data.count()])
    statistics = np.vstack([moments, data.quantile([0, 0.25, 0.5, 0.75, 1])])
    equal = abs(statistics[:, None] - rows) <= 0.501 * step
    equal[0] |= equal[1]  # A row of totals may give the means of some columns.
    points = np.where(equal, np.log10(np.fmax(odds * ~expected, 1)), -1.0 * written).sum(axis=2)
    fits = (equal == written).all(axis=2) & (copies.all(axis=2).sum(axis=0) < 2)
    # Any row that fits throughout earns a point, but only a half for quantiles, which often recur.
    return np.maximum(np.fmax(points, fits)[: len(moments)].max(axis=0), fits.any(axis=0) / 2)
