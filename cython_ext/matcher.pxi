# Walks a sentence through the automaton of quick/automaton.py. It lives here for speed alone.

import marshal

cdef enum:  # a sentence that takes more steps than this is contrived, and gets no readings
    STEPS = 50_000
    STEPS_A_WORD = 8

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
        walk.tail = walk.find_tail()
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
    cdef Py_ssize_t count, steps, tail

    cdef Py_ssize_t find_tail(self) except -1:
        """The first word from which there are only fillers."""
        cdef Py_ssize_t at, tail = self.count
        for at in range(self.count - 1, -1, -1):
            if <Py_ssize_t> self.skips[at] >= tail:
                tail = at
        return tail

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
        longest, starts, cost, verbatim, ends = kind[1], kind[2], kind[3], kind[4], kind[5]
        if starts is not None and not starts(self.words[at]):
            return 0
        if verbatim and rank.spelled and (after_filler or self.goes_on(state, name, at)):
            return 0
        cdef State then = self.matcher.state(target)
        cdef dict after = then.words
        rank.cost += <Py_ssize_t> cost
        cdef bint is_last = not (then.loose or after)
        cdef Py_ssize_t latest = min(at + <Py_ssize_t> longest, self.count)
        for stop in range(max(at + 1, self.tail if is_last else 0), latest + 1):
            self.steps -= 1
            if self.steps < 0:
                break
            if ends is not None and self.words[stop - 1] not in ends:
                continue
            if then.loose or stop >= self.tail or self.skips[stop] or self.words[stop] in after:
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
