// The patterns of the benchmark, the same for every contestant.
#pragma once

#include <cstddef>

constexpr const char* ends_in_abb = "(a|b)*abb";
constexpr const char* address = "[a-z0-9._]+@[a-z0-9]+\\.[a-z]+";
constexpr const char* date = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]";

using Matcher = bool(const unsigned char* text, std::size_t size);
Matcher is_abb, is_address, is_date, has_date;
