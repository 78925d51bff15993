# Numbers, percentages and durations, in Chinese and English.
#
# Each read_ function takes the first piece, gives the value through its last argument and returns
# the piece after what it read, or NULL when there is no such thing there.

from libc.math cimport floor, pow

cdef extern from "Python.h":
    char *PyOS_double_to_string(double, char, int, int, int *) except NULL
    str PyUnicode_FromFormat(const char *form, ...)

cdef enum:
    LOOKAHEAD = 4  # blank pieces after the last, so that a reader may look ahead unchecked
    EXACT_DIGITS = 15

cdef enum:  # what a word can do in a quantity
    NOTHING
    ARABIC, LONG_ARABIC
    HAN_DIGIT, HAN_SCALE, HAN_MYRIAD
    ONES, TEENS, TENS, HUNDRED, SCALE, ARTICLE, HALF, PART, POINT, AND, OF
    PERCENT, UNIT, UNIT_LETTER, KILO

cdef struct Ratio:
    double above, below

cdef dict VOCABULARY = {
    word: (role, float(value))
    for role, entries in (
        (HAN_DIGIT, zip("零 一 二 三 四 五 六 七 八 九".split(), range(10))),
        (HAN_DIGIT, [("〇", 0), ("两 俩", 2), ("仨", 3)]),
        (HAN_SCALE, [("十", 10), ("百", 100), ("千", 1000)]),
        (HAN_MYRIAD, [("万", 1e4), ("亿", 1e8)]),
        (ONES, zip("zero one two three four five six seven eight nine".split(), range(10))),
        (TEENS, zip("ten eleven twelve thirteen fourteen".split(), range(10, 15))),
        (TEENS, zip("fifteen sixteen seventeen eighteen nineteen".split(), range(15, 20))),
        (TENS, zip("twenty thirty forty fifty".split(), range(20, 60, 10))),
        (TENS, zip("sixty seventy eighty ninety".split(), range(60, 100, 10))),
        (HUNDRED, [("hundred", 100), ("dozen", 12)]),
        (SCALE, [("thousand", 1e3), ("million", 1e6), ("billion", 1e9)]),
        (KILO, [("k", 1e3)]),
        (ARTICLE, [("a an", 1)]),
        (HALF, [("half", 2)]),
        (PART, [("third thirds", 3), ("quarter quarters", 4)]),
        (PART, [("fifth fifths", 5), ("tenth tenths", 10)]),
        (POINT, [("point", 0)]),
        (AND, [("and", 0)]),
        (OF, [("of", 0)]),
        (PERCENT, [("% percent percents percentage percentages 趴", 0)]),
        (UNIT, [("second seconds sec secs", 1), ("minute minutes min mins", 60)]),
        (UNIT, [("hour hours hr hrs", 3600), ("day days 天", 86400)]),
        (UNIT_LETTER, [("s", 1), ("m", 60), ("h", 3600)]),
    )
    for words, value in entries
    for word in words.split()
}


cdef int join_quantities(list words, Piece *pieces) except -1:
    """Makes each quantity one word, closing up the words and their pieces in place."""
    cdef Py_ssize_t count = len(words), at = 0, kept = 0, after
    cdef const Piece *end
    cdef Ratio value
    cdef const char *suffix
    cdef bint after_hour
    while at < count:
        end = NULL
        if pieces[at].role != NOTHING or pieces[at].first == "半":
            after_hour = kept and pieces[kept - 1].first == "点"
            end = read_quantity(pieces + at, after_hour, &value, &suffix)
        after = at + 1 if end == NULL else end - pieces
        if end != NULL and (after > at + 1 or pieces[at].role != ARABIC):
            words[kept] = spelled(value, suffix)
        elif kept < at:
            words[kept] = words[at]
        pieces[kept] = pieces[at]
        pieces[kept].end = pieces[after - 1].end
        at, kept = after, kept + 1
    if kept < count:
        del words[kept:]
    return 0


cdef str spelled(Ratio value, const char *suffix):
    cdef char *digits
    if value.below != 1 and not suffix[0]:
        return spelled(Ratio(value.above, 1), "/") + spelled(Ratio(value.below, 1), "")
    cdef double number = value.above / value.below
    if number == floor(number) and number < 1e15:
        return spelled_whole(<long long> number, suffix[0])
    digits = PyOS_double_to_string(number, b"g", EXACT_DIGITS, 0, NULL)
    try:
        return PyUnicode_FromFormat("%s%s", digits, suffix)
    finally:
        PyMem_Free(digits)


cdef str spelled_whole(long long number, char suffix):
    """Several times quicker than printf."""
    cdef wchar_t[16] characters
    cdef int at = 15
    characters[at] = suffix
    while number or at == 15:
        at -= 1
        characters[at] = 48 + number % 10
        number //= 10
    return PyUnicode_FromWideChar(&characters[at], 15 - at + (suffix != 0))


cdef const Piece *read_quantity(
    const Piece *at, bint after_hour, Ratio *value, const char **suffix
) noexcept:
    cdef const Piece *end
    value.below = 1
    if not after_hour and (end := read_duration(at, &value.above)):
        suffix[0] = "s"
    elif end := read_percentage(at, value):
        suffix[0] = "%"
    else:
        end, suffix[0] = read_ratio(at, value), ""
    return end


cdef const Piece *read_percentage(const Piece *at, Ratio *value) noexcept:
    if at.first == "百" and at[1].first == "分" and at[2].first == "之":
        value[0] = Ratio(100, 1)
        return at + 4 if at[3].first == "百" else read_number(at + 3, &value.above)
    if not (at := read_ratio(at, value)):
        return NULL
    if at.role == PERCENT:
        return at + 1
    if at.first == "成" and value.above <= 10:
        value.above *= 10
        if at[1].first == "半" or at[1].role == HAN_DIGIT and at[2].first != "下":
            value.above += 5 if at[1].first == "半" else at[1].value
            return at + 2
        return at + 1
    return NULL


cdef const Piece *read_duration(const Piece *at, double *seconds) noexcept:
    """One or more amounts, each in a smaller unit than the last."""
    cdef const Piece *end = NULL
    cdef double last = 1e9, amount, unit
    seconds[0] = 0
    while (at := read_amount(at, end != NULL, &amount, &unit)) and unit < last:
        seconds[0] += amount * unit
        end, last = at, unit
        if at.role == AND or at.first in "又零":
            at += 1
    return end


cdef const Piece *read_amount(
    const Piece *at, bint goes_on, double *amount, double *unit
) noexcept:
    cdef Ratio count
    cdef const Piece *end
    if at.first == "半":
        count, at = Ratio(1, 2), at + 1
    elif end := read_ratio(at, &count):
        at = end
        if count.below != 1:  # a quarter of an hour
            at += at.role == OF
            at += at.role == ARTICLE
    elif at.role == ARTICLE:
        count, at = Ratio(1, 1), at + 1
    else:
        return NULL
    amount[0] = count.above / count.below
    if at.first == "个":
        at += 1
        if at.first == "半":
            amount[0] += 0.5
            at += 1
    if not (at := read_unit(at, goes_on, unit)):
        return NULL
    if at.first == "半":
        amount[0] += 0.5
        return at + 1 + (at[1].first == "钟")
    if at.role == AND and (end := at + 1 + (at[1].role == ARTICLE)).role == HALF:
        amount[0] += 0.5
        return end + 1
    return at


cdef const Piece *read_unit(const Piece *at, bint goes_on, double *seconds) noexcept:
    if at.role == UNIT or at.role == UNIT_LETTER and at.start == (at - 1).end:
        seconds[0] = at.value
        return at + 1
    if at.first == "小" and at[1].first == "时" or at.first == "钟" and at[1].first == "头":
        seconds[0] = 3600
        return at + 2
    if at.first not in "秒分刻":
        return NULL
    seconds[0] = 1 if at.first == "秒" else 60 if at.first == "分" else 900
    if at[1].first == "钟":
        return at + 2
    # 分 alone may be a score or a fraction.
    if at.first == "秒" or at.first == "分" and (goes_on or at[1].first in "半后" or at[1].role):
        return at + 1
    return NULL


cdef const Piece *read_ratio(const Piece *at, Ratio *value) noexcept:
    cdef const Piece *end
    cdef const Piece *more
    cdef Ratio part
    if end := read_english_part(at, value):
        if end.role == SCALE or end.role == HUNDRED:  # half million
            value[0] = Ratio(value.above * end.value / value.below, 1)
            return end + 1
        return end
    if not (end := read_number(at, &value.above)):
        return NULL
    value.below = 1
    if end.first == "分" and end[1].first == "之" and (more := read_number(end + 2, &part.above)):
        if value.above:
            value[0] = Ratio(part.above, value.above)
            return more
    elif at.first == "一" and end == at + 1 and end.first == "半":
        value.below = 2
        return end + 1
    elif at.role == ARABIC and end == at + 1 and end.first == "/" and end[1].role == ARABIC:
        if end[1].value > 1 and at.end + 1 == end[1].start and not continues_number(end + 2):
            value.below = end[1].value
            return end + 2
    elif end.role == AND and (more := read_english_part(end + 1, &part)):
        value[0] = Ratio(value.above * part.below + part.above, part.below)
        return more
    return end


cdef inline bint continues_number(const Piece *at) noexcept:
    return at.role in (HAN_SCALE, HAN_MYRIAD, HUNDRED, SCALE, KILO, PERCENT)


cdef const Piece *read_english_part(const Piece *at, Ratio *value) noexcept:
    if at.role == HALF:
        value[0] = Ratio(1, 2)
        return at + 1
    if (at.role == ARTICLE or at.role == ONES) and (at[1].role == PART or at[1].role == HALF):
        value[0] = Ratio(at.value, at[1].value)
        return at + 2
    return NULL


include "numbers.pxi"
