#include "translator/front_end/outside_functions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace stagecraft {
namespace {

using Test = stage::engine::protocol::LocaleTest;

struct Row {
  OutsideFunction function;
  /// `C::` stands for every member of the class C. A name with `#` stands for itself, and with `f` and `l` after it.
  llvm::StringRef names;
};

constexpr OutsideFunction by_locale(Test test, std::uint8_t tested, OutsideFunction rest) {
  rest.reads = Reads::Locale;
  rest.forgets = true;
  rest.locale_free = test;
  rest.tested = tested;
  return rest;
}

constexpr Row rows[] = {
    // Memory and strings.
    {{},
     "malloc calloc realloc free aligned_alloc posix_memalign memalign operator_new operator_new[] operator_delete "
     "operator_delete[] qsort bsearch"},
    {{.only_reads = true, .forgets = true},
     "memcmp bcmp memchr memrchr memmem strnlen strncmp wcslen wcscmp wcschr wmemcmp wmemchr isdigit isxdigit isascii "
     "toascii abs labs llabs div ldiv lldiv imaxabs ffs ffsl ffsll htons htonl ntohs ntohl"},
    {{.only_reads = true, .forgets = true, .reads_strings = true},
     "strlen strcmp strchr strrchr strstr strspn strcspn strpbrk"},
    {{.forgets = true}, "memcpy memmove memset mempcpy strncpy strncat strndup wmemcpy wmemmove wmemset wcscpy"},
    {{.forgets = true, .reads_strings = true}, "strcpy stpcpy strcat strdup"},

    // <cmath> and <complex>. `lgamma` is missing since it writes `signgam`.
    {{.forgets = true},
     "fabs# floor# ceil# trunc# round# copysign# fmin# fmax# frexp# modf# nan# isnan# isinf# finite#"},
    {{.reads = Reads::RoundingMode, .may_set_errno = true, .forgets = true},
     "sqrt# cbrt# exp# exp2# exp10# expm1# log# log2# log10# log1p# logb# ilogb# sin# cos# tan# sincos# asin# acos# "
     "atan# atan2# sinh# cosh# tanh# asinh# acosh# atanh# erf# erfc# tgamma# rint# nearbyint# lrint# llrint# lround# "
     "llround# pow# hypot# fmod# remainder# remquo# fdim# nextafter# nexttoward# fma# ldexp# scalbn# scalbln# j0# j1# "
     "jn# y0# y1# yn# cabs# carg# cexp# clog# cpow# csqrt# csin# ccos# ctan# csinh# ccosh# ctanh# casin# cacos# "
     "catan# casinh# cacosh# catanh# cproj# __mulsc3 __muldc3 __mulxc3 __divsc3 __divdc3 __divxc3"},

    // What the locale bears on.
    {by_locale(Test::Character, 0, {.only_reads = true}),
     "isalnum isalpha isblank iscntrl isgraph islower isprint ispunct isspace isupper"},
    {by_locale(Test::Case, 0, {.only_reads = true}), "tolower toupper"},
    {by_locale(Test::Integer, 0, {.may_set_errno = true, .reads_strings = true}), "atoi atol atoll"},
    {by_locale(Test::Decimal, 0, {.may_set_errno = true, .reads_strings = true}), "atof"},
    {{.reads = Reads::Locale, .may_set_errno = true, .locale_free = Test::Integer},
     "strtol strtoll strtoul strtoull __isoc23_strtol __isoc23_strtoll __isoc23_strtoul __isoc23_strtoull"},
    {{.reads = Reads::Locale, .may_set_errno = true, .locale_free = Test::Decimal}, "strtod strtof strtold"},
    {by_locale(Test::Format, 1, {.may_set_errno = true}), "sprintf vsprintf sscanf __isoc99_sscanf __isoc23_sscanf"},
    {by_locale(Test::Format, 2, {.may_set_errno = true}), "snprintf vsnprintf"},
    {by_locale(Test::Never, 0, {}), "strcasecmp strncasecmp strcoll iswalpha iswdigit iswspace towlower towupper"},
    {{.reads = Reads::Locale},
     "std::locale:: std::locale::facet:: std::locale::id:: std::use_facet std::has_facet std::ctype:: std::ios_base:: "
     "std::basic_ios:: std::basic_streambuf:: std::basic_istream:: std::basic_ostream:: std::basic_iostream:: "
     "std::basic_stringbuf:: std::basic_istringstream:: std::basic_ostringstream:: std::basic_stringstream:: "
     "std::basic_istream::sentry:: std::basic_ostream::sentry:: std::getline std::ws std::endl std::flush "
     "std::operator<< std::operator>> std::__ostream_insert std::collate::"},

    // The compiled parts of the standard containers.
    {{},
     "std::allocator:: std::basic_string:: std::_Rb_tree_increment std::_Rb_tree_decrement "
     "std::_Rb_tree_insert_and_rebalance std::_Rb_tree_rebalance_for_erase std::__detail::_List_node_base:: "
     "std::__detail::_Prime_rehash_policy:: std::_Hash_bytes std::_Fnv_hash_bytes std::_Sp_make_shared_tag:: "
     "std::__next_prime std::__shared_weak_count:: std::__shared_count:: std::__sort std::to_chars "
     "std::from_chars"},

    // The language's own support.
    {{},
     "__dynamic_cast std::type_info:: __cxa_allocate_exception __cxa_free_exception __cxa_throw "
     "__cxa_init_primary_exception __cxa_begin_catch __cxa_end_catch __cxa_get_exception_ptr __cxa_call_unexpected "
     "__cxa_bad_cast __cxa_bad_typeid __cxa_throw_bad_array_new_length __cxa_pure_virtual __cxa_deleted_virtual "
     "__cxa_guard_acquire __cxa_guard_release __cxa_guard_abort __cxa_atexit __gxx_personality_v0 _Unwind_Resume "
     "std::exception:: std::bad_alloc:: std::bad_cast:: std::bad_typeid:: std::bad_array_new_length:: "
     "std::bad_function_call:: std::bad_weak_ptr:: std::logic_error:: std::domain_error:: std::invalid_argument:: "
     "std::length_error:: std::out_of_range:: std::runtime_error:: std::range_error:: std::overflow_error:: "
     "std::underflow_error:: std::__throw_bad_alloc std::__throw_bad_array_new_length std::__throw_bad_cast "
     "std::__throw_bad_function_call std::__throw_logic_error std::__throw_domain_error "
     "std::__throw_invalid_argument std::__throw_length_error std::__throw_out_of_range "
     "std::__throw_out_of_range_fmt std::__throw_runtime_error std::__throw_range_error "
     "std::__throw_overflow_error std::__throw_underflow_error"},
    {{.reads = Reads::Exception}, "__cxa_rethrow"},
    // The engine reports these as faults of the first stage.
    {{}, "abort __assert_fail std::__glibcxx_assert_fail"},

    {{.reads = Reads::Files}, "fclose close closedir fread fgets fgetc getc feof ferror"},
    {{.reads = Reads::World, .forgets = true, .reads_strings = true}, "puts fputs perror getenv fopen"},
    {{.reads = Reads::World, .forgets = true}, "printf fprintf vprintf vfprintf fwrite write"},
};

llvm::StringMap<const OutsideFunction*> index_rows() {
  llvm::StringMap<const OutsideFunction*> index;
  for (const Row& row : rows) {
    for (llvm::StringRef name : llvm::split(row.names, ' ')) {
      const bool has_precisions = name.consume_back("#");
      index[name.consume_front("operator_") ? "operator " + name.str() : name.str()] = &row.function;
      if (has_precisions) index[name.str() + "f"] = index[name.str() + "l"] = &row.function;
    }
  }
  return index;
}

}  // namespace

const OutsideFunction* find_outside_function(llvm::StringRef name) {
  static const llvm::StringMap<const OutsideFunction*> index = index_rows();
  // It sets the locale that the other members of its class only read.
  if (name == "std::locale::global" || name == "std::ios_base::sync_with_stdio") return nullptr;
  if (const OutsideFunction* function = index.lookup(name)) return function;
  const std::size_t scope = name.rfind("::");
  return scope != llvm::StringRef::npos ? index.lookup(name.take_front(scope + 2)) : nullptr;
}

}  // namespace stagecraft
