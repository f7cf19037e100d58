"""Time and weigh pieces of work side by side, on one thread."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

import psutil
from threadpoolctl import threadpool_limits


def best_seconds(*works, rounds=5):
    """The least processor time that each function takes, with their rounds interleaved."""
    times = [[] for _ in works]
    with threadpool_limits(1):
        for _ in range(rounds):
            for work, taken in zip(works, times, strict=True):
                began = time.process_time()
                work()
                taken.append(time.process_time() - began)
    return [min(taken) for taken in times]


def peak_megabytes(work, *args):
    """The most memory that a new process holds while it calls a module-level function."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        process = psutil.Process(pool.submit(_own_id).result())
        job, peak = pool.submit(_call, work, args), 0
        while not job.done():
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.001)
        job.result()
    return peak / 1e6


def _own_id():
    return multiprocessing.current_process().pid


def _call(work, args):
    with threadpool_limits(1):
        work(*args)


def report(what, value, at_most, unit=""):
    verdict = "met" if value <= at_most else "MISSED"
    print(f"{what:<64}{value:8.2f}{unit:<3} target {at_most:g}{unit}: {verdict}", flush=True)


def against_scikit_learn(what, ours, theirs):
    """For two clusterings that may differ a little: their times, and how well they agree."""
    from sklearn.metrics import adjusted_rand_score

    agreement = adjusted_rand_score(ours().labels, theirs().labels_)
    our_time, their_time = best_seconds(ours, theirs, rounds=2)
    print(f"{what}: {our_time / their_time:.2f} times scikit-learn's time, ARI {agreement:.2f}")
