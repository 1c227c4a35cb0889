// Types as C++ text.
#pragma once

#include <functional>
#include <optional>
#include <string>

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

/// The variable that the second stage declares for a lambda whose type is part of another.
std::string closure_name(const Record& closure);
/// What starts a New or a Delete.
std::string keyword_of(const Expr& expr);
/// Declares that name: as the lambda, or, if it has captures, as a function that makes it from them.
std::string closure_declaration(const Program& program, const Record& closure);

std::string spell_in_second_stage(const Program& program, const Type* plain, const std::string& declarator = "");

/// C++ text with each occurrence of one identifier replaced.
std::string rename_word(const std::string& text, const std::string& from, const std::string& to);

}  // namespace stagecraft::front
