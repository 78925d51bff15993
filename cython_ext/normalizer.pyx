# cython: boundscheck=False, wraparound=False, cdivision=True
"""Folds text, and cuts a sentence into words that remember where they came from.

A word is a run of Latin letters, one character of any other script, a mark, or a quantity:
`35`, `1/5`, `20%` or `600s`, however it was written.
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.ref cimport Py_INCREF, PyObject
from libc.stddef cimport wchar_t

cdef extern from "Python.h":
    Py_UCS4 *PyUnicode_AsUCS4Copy(object text) except NULL
    # Unlike the UTF-32 decoder, this takes the lone surrogates that odd file names hold.
    str PyUnicode_FromWideChar(const wchar_t *characters, Py_ssize_t length)
    str PyUnicode_FromOrdinal(int character)

cdef enum:
    TABLE_SIZE = 0x10000

cdef struct Piece:
    Py_ssize_t start, end
    Py_UCS4 first
    int role
    double value
    Py_ssize_t skip  # where a filler that starts here stops, or 0

cdef struct Single:  # a word of one character, made once as Chinese has so many of them
    PyObject *word
    int role
    double value

cdef Single singles[TABLE_SIZE]

include "quantities.pxi"
include "matcher.pxi"


@cython.final
cdef class Sentence:
    cdef readonly str original
    cdef readonly list words
    cdef readonly list skips
    cdef Piece *pieces

    def __dealloc__(self):
        PyMem_Free(self.pieces)

    def span(self, Py_ssize_t first, Py_ssize_t stop):
        if not 0 <= first < stop <= len(self.words):
            raise IndexError((first, stop))
        return self.pieces[first].start, self.pieces[stop - 1].end


@cython.final
cdef class Normalizer:
    cdef bytes table
    cdef dict fillers  # a trie of words, where None marks the end of a phrase

    def __init__(self, bytes table not None, fillers=()):
        if len(table) != 2 * TABLE_SIZE:
            raise ValueError("the table has 16 bits for each character of the basic plane")
        self.table = table
        self.fillers = {}
        for phrase in fillers:
            node = self.fillers
            for word in phrase:
                node = node.setdefault(word, {})
            node[None] = None

    def fold(self, str text not None):
        cdef Py_UCS4 *folded = self.folded(text)
        try:
            return PyUnicode_FromWideChar(<wchar_t *> folded, len(text))
        finally:
            PyMem_Free(folded)

    def normalize(self, str text not None):
        cdef Sentence sentence = Sentence.__new__(Sentence)
        cdef Py_UCS4 *folded = self.folded(text)
        sentence.original = text
        try:
            sentence.pieces = <Piece *> PyMem_Malloc((len(text) + LOOKAHEAD) * sizeof(Piece))
            if sentence.pieces == NULL:
                raise MemoryError
            sentence.words = cut(folded, len(text), sentence.pieces)
        finally:
            PyMem_Free(folded)
        join_quantities(sentence.words, sentence.pieces)
        sentence.skips = self.mark_fillers(sentence.words, sentence.pieces)
        return sentence

    cdef Py_UCS4 *folded(self, str text) except NULL:
        """A copy for the caller to free, with a NUL after its end."""
        cdef const unsigned short *table = <const unsigned short *> <const char *> self.table
        cdef Py_UCS4 *characters = PyUnicode_AsUCS4Copy(text)
        cdef Py_ssize_t at
        for at in range(len(text)):
            if characters[at] < TABLE_SIZE:
                characters[at] = table[<unsigned int> characters[at]]
        return characters

    cdef list mark_fillers(self, list words, Piece *pieces):
        cdef Py_ssize_t count = len(words), first, at, stop
        cdef list skips = [0] * (count + 1)
        cdef dict node
        for first in range(count):
            node, stop = self.fillers, 0
            for at in range(first, count):
                node = <dict> node.get(words[at])
                if node is None:
                    break
                if None in node:
                    stop = at + 1
            if stop:
                skips[first] = pieces[first].skip = stop
        return skips


cdef inline bint is_digit(Py_UCS4 c) noexcept:
    return "0" <= c <= "9"


cdef inline bint is_letter(Py_UCS4 c) noexcept:
    return "a" <= c <= "z" or (0xDF <= c <= 0x24F and c != "÷")


cdef inline bint is_silent(const Py_UCS4 *text, Py_ssize_t at) noexcept:
    """Spaces, what can't be seen, and the hyphen in `wi-fi` or `3-minute`."""
    cdef Py_UCS4 c = text[at]
    if c == "-" and at:
        return is_letter(text[at + 1]) and (is_letter(text[at - 1]) or is_digit(text[at - 1]))
    return c in " \t\r\n\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"


cdef list cut(const Py_UCS4 *text, Py_ssize_t length, Piece *pieces):
    """The words, with a piece for each and then LOOKAHEAD blank ones."""
    cdef list words = []
    cdef Py_ssize_t at = 0
    cdef Piece *piece = pieces
    cdef Py_UCS4 c
    while at < length:
        c = text[at]
        if is_silent(text, at):
            at += 1
            continue
        piece[0] = Piece(at, at + 1, c, NOTHING, 0, 0)
        if is_digit(c):
            word = cut_digits(text, piece)
        elif is_letter(c):
            word = cut_letters(text, piece)
        elif c in ",;!。、…~" or (c == "." and (text[at + 1] <= " " or text[at + 1] == ".")):
            word = ","  # every pause is alike, but the dot in a name or an address is none
        elif c < TABLE_SIZE:
            word = cut_single(piece)
        else:
            word = PyUnicode_FromOrdinal(c)
        words.append(word)
        at = piece.end
        piece += 1
    for at in range(LOOKAHEAD):
        piece[at] = Piece(length, length, 0, NOTHING, 0, 0)
    return words


cdef str cut_letters(const Py_UCS4 *text, Piece *piece):
    """People leave apostrophes out, so `what's` is `whats`."""
    cdef Py_ssize_t at = piece.start
    cdef bint apostrophe = False
    while is_letter(text[at]) or (text[at] == "'" and is_letter(text[at + 1])):
        apostrophe |= text[at] == "'"
        at += 1
    piece.end = at
    word = PyUnicode_FromWideChar(<wchar_t *> text + piece.start, at - piece.start)
    if apostrophe:
        return word.replace("'", "")
    if (meaning := VOCABULARY.get(word)) is not None:
        piece.role, piece.value = <tuple> meaning
    return word


cdef inline object cut_single(Piece *piece):
    cdef Single *single = &singles[<unsigned int> piece.first]
    if single.word == NULL:
        word = PyUnicode_FromOrdinal(piece.first)
        single.role, single.value = VOCABULARY.get(word, (NOTHING, 0))
        Py_INCREF(word)
        single.word = <PyObject *> word
    piece.role, piece.value = single.role, single.value
    return <object> single.word


cdef str cut_digits(const Py_UCS4 *text, Piece *piece):
    """The digits stay as typed, less commas between thousands, so a long number stays exact."""
    cdef Py_ssize_t at = after_digits(text, piece.start), index
    cdef bint grouped = False
    cdef double digits = 0, scale = 1
    if at - piece.start <= 3:
        while text[at] == "," and after_digits(text, at + 1) == at + 4:
            at += 4
            grouped = True
    if text[at] == "." and is_digit(text[at + 1]):
        index = after_digits(text, at + 1)
        scale = pow(10, index - at - 1)
        at = index
    piece.end = at
    piece.role = ARABIC if at - piece.start <= EXACT_DIGITS else LONG_ARABIC
    for index in range(piece.start, at):
        if is_digit(text[index]):
            digits = 10 * digits + (<int> text[index] - 48)
    piece.value = digits / scale
    word = PyUnicode_FromWideChar(<wchar_t *> text + piece.start, at - piece.start)
    return word.replace(",", "") if grouped else word


cdef inline Py_ssize_t after_digits(const Py_UCS4 *text, Py_ssize_t at) noexcept:
    while is_digit(text[at]):
        at += 1
    return at
