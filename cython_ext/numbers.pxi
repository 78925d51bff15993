# Whole and decimal numbers, for quantities.pxi.


cdef const Piece *read_number(const Piece *at, double *value) noexcept:
    if at.role == ARABIC and at[1].role == KILO and at.end == at[1].start:
        value[0] = at.value * at[1].value
        return at + 2
    if at.role == HAN_DIGIT or at.first == "十":
        return read_chinese(at, value)
    if at.role == ARABIC and at[1].role in (HAN_SCALE, HAN_MYRIAD):
        return read_chinese(at, value)
    return read_english(at, value)


cdef const Piece *read_chinese(const Piece *at, double *value) noexcept:
    cdef double total = 0, group = 0, last = 0, myriad = 1e16
    cdef double limit = 1e4  # the scales within a group only fall
    cdef const Piece *digit
    cdef bint counted
    while True:
        digit = at + (at.role == HAN_DIGIT and at.value == 0 and last >= 100)
        counted = digit.role == ARABIC or digit.role == HAN_DIGIT
        if counted and digit[1].role == HAN_SCALE and digit[1].value < limit:
            group += digit.value * digit[1].value
            last = limit = digit[1].value
            at = digit + 2
            continue
        if digit.first == "十" and limit > 10:
            group += 10
            last = limit = 10
            at = digit + 1
            continue
        if counted and (not last or digit.value < last and digit.start == (digit - 1).end):
            # 四百五 is 450, but 四百零五 is 405.
            if digit == at and last and digit.value < 10 and digit[1].role != HAN_MYRIAD:
                group += digit.value * last / 10
            else:
                group += digit.value
            at = digit + 1
        at = read_chinese_decimals(at, &group)
        if at.role != HAN_MYRIAD or at.value >= myriad or not group:
            value[0] = total + group
            return at
        total += group * at.value
        last = myriad = at.value
        group, limit, at = 0, 1e4, at + 1


cdef const Piece *read_chinese_decimals(const Piece *at, double *value) noexcept:
    """Adds them, unless they are minutes past the hour: 三点五十, 三点五分, 三点一刻."""
    cdef double decimals = 0
    cdef const Piece *end
    if at.first != "点":
        return at
    end = read_decimals(at + 1, HAN_DIGIT, &decimals)
    if end == at + 1 or end.first in "十刻" or end.first == "分" and end[1].first != "钟":
        return at
    value[0] += decimals
    return end


cdef const Piece *read_english(const Piece *at, double *value) noexcept:
    cdef const Piece *end = NULL
    cdef double group, last = 1e12
    value[0] = 0
    while at := read_hundreds(at, &group):
        if at.role != SCALE or at.value >= last:
            value[0] += group
            return at
        value[0] += group * at.value
        last, end = at.value, at + 1
        at = end + (end.role == AND)
    return end


cdef const Piece *read_hundreds(const Piece *at, double *value) noexcept:
    cdef const Piece *end
    cdef double rest
    if at.role == HUNDRED or at.role == ARTICLE and at[1].role in (HUNDRED, SCALE):
        value[0], at = 1, at + (at.role == ARTICLE)
    elif not (at := read_tens(at, value)):
        return NULL
    if at.role == HUNDRED:
        value[0] *= at.value
        at += 1
        if (end := read_tens(at + (at.role == AND), &rest)) and rest < 100 and end.role != HUNDRED:
            value[0] += rest
            at = end
    if at.role == POINT and at[1].role == ONES:
        at = read_decimals(at + 1, ONES, &rest)
        value[0] += rest
    return at


cdef const Piece *read_tens(const Piece *at, double *value) noexcept:
    value[0] = at.value
    if at.role == TENS and at[1].role == ONES and at[1].value:
        value[0] += at[1].value
        return at + 2
    return at + 1 if at.role in (ARABIC, ONES, TEENS, TENS) else NULL


cdef const Piece *read_decimals(const Piece *at, int role, double *value) noexcept:
    cdef double digits = 0, scale = 1
    while at.role == role and scale < 1e12:
        digits, scale, at = 10 * digits + at.value, 10 * scale, at + 1
    value[0] = digits / scale
    return at
