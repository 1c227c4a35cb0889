#include "../../../examples/regex_forms/matcher.h"
#include "cases.h"

STAGED bool is_abb(const Byte* text, std::size_t size) { return matches(ends_in_abb, Extent::whole, text, size); }
STAGED bool is_address(const Byte* text, std::size_t size) { return matches(address, Extent::whole, text, size); }
STAGED bool is_date(const Byte* text, std::size_t size) { return matches(date, Extent::whole, text, size); }
STAGED bool has_date(const Byte* text, std::size_t size) { return matches(date, Extent::part, text, size); }
