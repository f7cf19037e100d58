def first_round(x, price, c):
    def cost(i, j):
        return price if i == j else (x[i] - x[j]) ** 2

    savings = [min(cost(i, j) for j in range(4) if j != c) - cost(i, c) for i in range(4)]
    return savings[c], sum(max(saving, 0) for i, saving in enumerate(savings) if i != c)


ANSWERS = {"affinity-propagation": first_round}
