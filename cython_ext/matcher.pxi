# Walks a sentence through the automaton of quick/automaton.py. It lives here for speed alone.

import marshal

cdef enum:  # a sentence that takes more steps than this is contrived, and gets no readings
    STEPS = 50_000
    STEPS_A_WORD = 8

cdef struct Rank:
    Py_ssize_t spelled, skipped, cost


@cython.final
cdef class Slot:
    """With the fields of its Kind, in quick/slots/__init__.py."""

    cdef str argument, kind
    cdef Py_ssize_t target, longest, cost
    cdef bint verbatim
    cdef object starts, ends

    def __init__(self, argument, kind, target, kinds):
        self.argument, self.kind, self.target = argument, kind, target
        known = kinds[kind]
        self.longest, self.cost, self.verbatim = known.longest, known.cost, known.verbatim
        self.starts, self.ends = known.starts, known.ends


@cython.final
cdef class State:
    cdef dict words
    cdef list slots
    cdef tuple values  # each an argument, a value and the next state
    cdef bint final
    # What may come next, here or once past some values: these words, a slot, or the end.
    cdef dict next_words
    cdef bint next_slot, next_end


@cython.final
cdef class Matcher:
    cdef list states  # each still marshalled until a sentence first comes to it
    cdef dict kinds

    def __init__(self, states, dict kinds not None):
        self.states, self.kinds = list(states), kinds

    def readings(self, Sentence sentence not None):
        cdef Walk walk = Walk.__new__(Walk)
        walk.matcher, walk.found = self, []
        walk.words, walk.pieces = sentence.words + [""], sentence.pieces
        walk.count = len(sentence.words)
        walk.tail = walk.find_tail()
        walk.steps = STEPS + STEPS_A_WORD * walk.count
        walk.visit(self.state(0), 0, Rank(0, 0, 0), ())
        if walk.steps < 0:
            return []
        walk.found.sort()
        return [reading[4] for reading in walk.found]

    cdef State state(self, Py_ssize_t number):
        cdef State state, then
        known = self.states[number]
        if type(known) is State:
            return <State> known
        state = State.__new__(State)
        state.words, slots, state.values, state.final = marshal.loads(known)
        state.slots = [Slot(*slot, self.kinds) for slot in slots]
        state.next_words = dict(state.words) if state.values else state.words
        state.next_slot, state.next_end = bool(state.slots), state.final
        for _argument, _value, target in state.values:
            then = self.state(target)
            state.next_words.update(then.next_words)
            state.next_slot |= then.next_slot
            state.next_end |= then.next_end
        self.states[number] = state
        return state


@cython.final
cdef class Walk:
    cdef Matcher matcher
    cdef list words, found
    cdef const Piece *pieces
    cdef Py_ssize_t count, steps, tail

    cdef Py_ssize_t find_tail(self) except -1:
        """The first word from which there are only fillers."""
        cdef Py_ssize_t at, tail = self.count
        for at in range(self.count - 1, -1, -1):
            if self.pieces[at].skip >= tail:
                tail = at
        return tail

    cdef int visit(self, State state, Py_ssize_t at, Rank rank, tuple parts) except -1:
        """Fillers are skipped in a loop, so this recurses no deeper than a template is long."""
        cdef Py_ssize_t first = at, stop
        cdef Rank further
        cdef State then
        for argument, value, target in state.values:
            then = self.matcher.state(target)
            if not self.may_enter(then, at):
                continue
            if argument == "priority":
                further = Rank(rank.spelled + <Py_ssize_t> value, rank.skipped, rank.cost)
                self.visit(then, at, further, parts)
            else:
                self.visit(then, at, rank, parts + ((argument, value),))
        if not (state.words or state.slots or state.final):
            return 0
        while at < self.count and self.steps >= 0:
            self.steps -= 1
            if (target := state.words.get(self.words[at])) is not None:
                further = Rank(rank.spelled + 1, rank.skipped, rank.cost)
                self.visit(self.matcher.state(target), at + 1, further, parts)
            for slot in state.slots:
                self.fill(state, <Slot> slot, at, at > first, rank, parts)
            if not (stop := self.pieces[at].skip):
                return 0
            rank.skipped += stop - at
            at = stop
        if state.final:
            self.found.append((-rank.spelled, rank.skipped, rank.cost, len(self.found), parts))
        return 0

    cdef int fill(
        self, State state, Slot slot, Py_ssize_t at, bint after_filler, Rank rank, tuple parts
    ) except -1:
        """Lets the slot cover each run of words from `at` after which the template can go on."""
        cdef Py_ssize_t stop
        if slot.starts is not None and not slot.starts(self.words[at]):
            return 0
        if slot.verbatim and rank.spelled and (after_filler or self.goes_on(state, slot.kind, at)):
            return 0
        cdef State then = self.matcher.state(slot.target)
        cdef bint is_last = not (then.next_slot or then.next_words)
        cdef Py_ssize_t latest = min(at + slot.longest, self.count)
        rank.cost += slot.cost
        for stop in range(max(at + 1, self.tail if is_last else 0), latest + 1):
            self.steps -= 1
            if self.steps < 0:
                break
            if slot.ends is not None and self.words[stop - 1] not in slot.ends:
                continue
            if self.may_enter(then, stop):
                self.visit(then, stop, rank, parts + ((slot.argument, (slot.kind, at, stop)),))
        return 0

    cdef bint may_enter(self, State state, Py_ssize_t at) except -1:
        """A look ahead, which spares most dead ends the cost of noting their parts."""
        if state.next_slot or state.next_end and at >= self.tail:
            return True
        while self.words[at] not in state.next_words:
            self.steps -= 1
            if not (at := self.pieces[at].skip):
                return False
        return True

    cdef bint goes_on(self, State state, str kind, Py_ssize_t at) except -1:
        """Whether the template's words go on to the same slot: the 立 of 建立 begins no name."""
        while (target := state.words.get(self.words[at])) is not None:
            state = self.matcher.state(target)
            for slot in state.slots:
                if (<Slot> slot).kind == kind:
                    return True
            at += 1
        return False
