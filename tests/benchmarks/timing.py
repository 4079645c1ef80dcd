import time


def best_of(function, *arguments, seconds=2.0):
    """The shortest of at least two runs, and its result."""
    times, stop = [], time.perf_counter() + seconds
    while len(times) < 2 or time.perf_counter() < stop:
        start = time.perf_counter()
        result = function(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), result
