# Walks a sentence through the automaton of quick/automaton.py. It lives here for speed alone.

import marshal

cdef enum:  # a sentence that takes more steps than this is contrived, and gets no readings
    STEPS = 5000
    STEPS_A_WORD = 12

cdef struct Rank:
    Py_ssize_t spelled, skipped, cost


@cython.final
cdef class State:
    cdef dict words
    cdef tuple slots  # each an argument, a kind and the next state
    cdef tuple values  # each an argument, a value and the next state
    cdef bint final
    cdef bint loose  # whether a word that is not among `words` may come next


@cython.final
cdef class Matcher:
    cdef list states  # each still marshalled until a sentence first comes to it
    cdef dict kinds

    def __init__(self, states, dict kinds not None):
        self.states, self.kinds = list(states), kinds

    def readings(self, Sentence sentence not None):
        cdef Walk walk = Walk.__new__(Walk)
        walk.matcher, walk.found = self, []
        walk.words, walk.skips = sentence.words + [""], sentence.skips
        walk.count = len(sentence.words)
        walk.steps = STEPS + STEPS_A_WORD * walk.count
        walk.visit(self.state(0), 0, Rank(0, 0, 0), ())
        if walk.steps < 0:
            return []
        walk.found.sort()
        return [reading[4] for reading in walk.found]

    cdef State state(self, Py_ssize_t number):
        cdef State state
        known = self.states[number]
        if type(known) is State:
            return <State> known
        state = State.__new__(State)
        state.words, state.slots, state.values, state.final, state.loose = marshal.loads(known)
        self.states[number] = state
        return state


@cython.final
cdef class Walk:
    cdef Matcher matcher
    cdef list words, skips, found
    cdef Py_ssize_t count, steps

    cdef int visit(self, State state, Py_ssize_t at, Rank rank, tuple parts) except -1:
        """Fillers are skipped in a loop, so this recurses no deeper than a template is long."""
        cdef Py_ssize_t first = at, stop
        cdef Rank further
        for argument, value, target in state.values:
            if argument == "priority":
                further = Rank(rank.spelled + <Py_ssize_t> value, rank.skipped, rank.cost)
                self.visit(self.matcher.state(target), at, further, parts)
            else:
                self.visit(self.matcher.state(target), at, rank, parts + ((argument, value),))
        if not (state.words or state.slots or state.final):
            return 0
        while at < self.count and self.steps >= 0:
            self.steps -= 1
            if (target := state.words.get(self.words[at])) is not None:
                further = Rank(rank.spelled + 1, rank.skipped, rank.cost)
                self.visit(self.matcher.state(target), at + 1, further, parts)
            for slot in state.slots:
                self.fill(state, slot, at, at > first, rank, parts)
            if not (stop := self.skips[at]):
                return 0
            rank.skipped += stop - at
            at = stop
        if state.final:
            self.found.append((-rank.spelled, rank.skipped, rank.cost, len(self.found), parts))
        return 0

    cdef int fill(
        self, State state, tuple slot, Py_ssize_t at, bint after_filler, Rank rank, tuple parts
    ) except -1:
        """Lets the slot cover each run of words from `at` after which the template can go on."""
        cdef Py_ssize_t stop
        argument, name, target = slot
        cdef tuple kind = <tuple> self.matcher.kinds[name]
        longest, starts, cost, verbatim = kind[1], kind[2], kind[3], kind[4]
        if starts is not None and not starts(self.words[at]):
            return 0
        if verbatim and rank.spelled + len(parts) and (after_filler or self.goes_on(state, name, at)):
            return 0
        cdef State then = self.matcher.state(target)
        rank.cost += <Py_ssize_t> cost
        for stop in range(at + 1, min(at + <Py_ssize_t> longest, self.count) + 1):
            self.steps -= 1
            if self.steps < 0:
                break
            if then.loose or stop == self.count or self.skips[stop] or self.words[stop] in then.words:
                self.visit(then, stop, rank, parts + ((argument, (name, at, stop)),))
        return 0

    cdef bint goes_on(self, State state, name, Py_ssize_t at) except -1:
        """Whether the template's words go on to the same slot: the 立 of 建立 begins no name."""
        while (target := state.words.get(self.words[at])) is not None:
            state = self.matcher.state(target)
            for slot in state.slots:
                if slot[1] == name:
                    return True
            at += 1
        return False
