// Types as C++ text.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "translator/front_end/front_end.h"
#include "translator/front_end/tree/tree.h"

namespace stagecraft::front {

/// Spells the types that have a name of their own, or gives nothing to leave one to `spell`.
using NameOfType = std::function<std::optional<std::string>(const Type*)>;
/// Makes a qualified name mean the global one.
using GlobalName = std::function<std::string(const std::string&)>;

/// Declares `declarator`, which may be empty, with `type`.
std::string spell(const Type* type, const std::string& declarator, const NameOfType& special, const GlobalName& global);

/// A qualified name as an entry's body can write it: with `::` before it only if something there hides it.
std::string name_in_second_stage(const Program& program, const std::string& qualified);

/// What starts a New or a Delete.
std::string keyword_of(const Expr& expr);

/// Whether the second stage declares a struct for it: a local class, or a lambda that has no name to go by.
bool is_written_as_struct(const Record& record);
/// The global or the function that any other closure stands for.
std::string name_of_callable(const Program& program, const Record& closure);
/// The name of a field or capture in a generated class.
std::string field_name(const Variable& field);
/// What `__PRETTY_FUNCTION__` gives in it. Throws InputError if the compiler does not say.
std::string pretty_name_of(const Function& function, const PrettyNames& names, const Place& use);

/// C++ text as a part of a Builtin's, where `$` and `@` have a meaning.
std::string as_pattern(std::string_view text);
/// Adds `wanted` to `taken`, with a number if it is there already.
std::string take_name(std::set<std::string>& taken, const std::string& wanted);

std::string spell_in_second_stage(const Program& program, const Type* plain, const std::string& declarator = "");

/// C++ text with each occurrence of one identifier replaced.
std::string rename_word(const std::string& text, const std::string& from, const std::string& to);

}  // namespace stagecraft::front
