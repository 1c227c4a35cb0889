// What the functions of libraries do. Their bodies are searched, never lowered.
#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/outside_functions.h"

namespace stagecraft::front {
namespace {

llvm::StringSet<> words(llvm::StringRef text) {
  llvm::StringSet<> set;
  for (const llvm::StringRef word : llvm::split(text, ' ')) set.insert(word);
  return set;
}

llvm::StringRef plain_name(const clang::FunctionDecl& decl) {
  llvm::StringRef name = decl.getIdentifier() != nullptr ? decl.getName() : "";
  name.consume_front("__builtin_");
  return name;
}

/// The name of the overloaded <cmath> function that `decl` is one of: "sin" for `sinf`.
llvm::StringRef math_name(const clang::FunctionDecl& decl) {
  static const llvm::StringSet<> names = words(
      "abs fabs sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh "
      "acosh atanh erf erfc tgamma floor ceil trunc round rint nearbyint lround llround lrint llrint pow hypot fmod "
      "remainder fmin fmax fdim copysign nextafter fma ldexp scalbn ilogb logb isnan isinf isfinite signbit");
  const llvm::StringRef space = top_namespace(decl);
  const auto is_number = [](const clang::ParmVarDecl* parameter) { return parameter->getType()->isBuiltinType(); };
  if ((!space.empty() && space != "std") || decl.isCXXClassMember() || decl.isVariadic() ||
      !llvm::all_of(decl.parameters(), is_number) || (plain_name(decl) == "hypot" && decl.getNumParams() == 3)) {
    return {};
  }
  const llvm::StringRef name = plain_name(decl);
  if (name == "labs" || name == "llabs") return "abs";
  if (names.contains(name)) return name;
  return (name.ends_with("f") || name.ends_with("l")) && names.contains(name.drop_back()) ? name.drop_back() : "";
}

const OutsideFunction* listed_c_function(const clang::FunctionDecl& decl) {
  return decl.isExternC() || decl.getBuiltinID() != 0 ? find_outside_function(plain_name(decl)) : nullptr;
}

/// An operation of the compiler's that computes from its operands alone.
bool is_arithmetic_builtin(const clang::FunctionDecl& decl) {
  static const llvm::StringSet<> families = words(
      "clz ctz popcount parity ffs clrsb bswap bitreverse rotateleft rotateright huge_val inf nan isnan isinf "
      "isinf_sign isfinite isnormal isgreater isgreaterequal isless islessequal islessgreater isunordered "
      "fpclassify signbit");
  const llvm::StringRef name = plain_name(decl);
  // The vector instructions behind a library's intrinsics.
  const clang::Builtin::Context& builtins = decl.getASTContext().BuiltinInfo;
  if (const unsigned id = decl.getBuiltinID(); id != 0 && builtins.isTSBuiltin(id)) return builtins.isConst(id);
  return decl.getBuiltinID() != 0 && (families.contains(name) || families.contains(name.rtrim("0123456789l")) ||
                                      (name.ends_with("f") && families.contains(name.drop_back())));
}

bool is_self_contained_c_function(const clang::FunctionDecl& decl) {
  if (const OutsideFunction* listed = listed_c_function(decl)) return listed->reads < Reads::Files;
  return !math_name(decl).empty() || is_arithmetic_builtin(decl) ||
         (decl.getBuiltinID() != 0 && (plain_name(decl).ends_with("_overflow") || plain_name(decl) == "alloca"));
}

bool is_listed_as_effect(const clang::FunctionDecl& decl) {
  const llvm::StringRef space = top_namespace(decl);
  for (const clang::DeclContext* scope = &decl; scope != nullptr; scope = scope->getParent()) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(scope);
    if (named != nullptr && named->getIdentifier() != nullptr &&
        ask_adapters(&Adapter::has_effects, space, named->getName()))
      return true;
  }
  return false;
}

bool is_trusted(const clang::Decl& decl) {
  const llvm::StringRef space = top_namespace(decl);
  const Home* home = home_of(space);
  return space == "stage" || (home != nullptr && home->is_stateless);
}

/// Whether calling `decl` is an effect, whatever its body says. `caller` is null for a call in the user's code.
bool is_effect(const clang::FunctionDecl& decl, const clang::Decl* caller) {
  if (decl.isNoReturn() || decl.isReplaceableGlobalAllocationFunction() || decl.isReservedGlobalPlacementOperator())
    return false;
  const bool is_internal = caller != nullptr && is_trusted(*caller);
  if (is_trusted(decl)) return !is_internal && is_listed_as_effect(decl);
  if (is_self_contained_c_function(decl) || decl.isDefaulted()) return false;
  // The standard library's own plumbing: reference counts, `errno`, builtins.
  if (is_internal && decl.getIdentifier() != nullptr &&
      (decl.getName().starts_with("_") || decl.getName().starts_with("pthread_")))
    return false;
  // A C library's inline definitions are shortcuts to its state, such as `putchar`.
  return !decl.hasBody() || (decl.isExternC() && !is_internal);
}

class UseCollector {
 public:
  UseCollector(Lowering& lowering, const clang::Decl& decl) : lowering_(lowering), decl_(decl) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&decl)) search(variable->getAnyInitializer());
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&decl)) {
      for (const clang::CXXCtorInitializer* initializer : constructor->inits()) search(initializer->getInit());
      for (const clang::CXXMethodDecl* method : constructor->getParent()->methods()) {
        if (method->isVirtual() && method->hasBody() && is_library(lowering, *method)) use(method);
      }
    }
    search(decl.getBody());
  }

  LibraryUses uses;

 private:
  void use(const clang::FunctionDecl* function) {
    if (function == nullptr) return;
    if (is_library(lowering_, *function)) uses.has_effect |= is_effect(*function, &decl_);
    uses.declarations.push_back(function->getDefinition() != nullptr ? function->getDefinition() : function);
  }

  void use_global(const clang::VarDecl& variable) {
    const bool is_constant = lowering_.ast.getBaseElementType(variable.getType()).isConstQualified();
    const bool is_stream = variable.isInStdNamespace() && variable.getName().starts_with("c") && !is_constant;
    if (is_constant) uses.declarations.push_back(&variable);
    // A library may print before it asserts.
    uses.has_effect |= !is_constant && !is_trusted(decl_) && (is_stream || !is_trusted(variable));
  }

  void search(const clang::Stmt* root) {
    for (std::vector<const clang::Stmt*> stack{root}; !stack.empty();) {
      const clang::Stmt* stmt = stack.back();
      stack.pop_back();
      if (stmt == nullptr) continue;
      llvm::append_range(stack, stmt->children());
      const clang::Decl* named = nullptr;
      if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(stmt)) named = name->getDecl();
      if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(stmt)) named = member->getMemberDecl();
      if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(stmt)) named = made->getConstructor();
      if (const auto* made = llvm::dyn_cast<clang::CXXInheritedCtorInitExpr>(stmt)) named = made->getConstructor();
      if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(stmt)) stack.push_back(argument->getExpr());
      if (const auto* value = llvm::dyn_cast<clang::CXXDefaultInitExpr>(stmt)) stack.push_back(value->getExpr());
      if (const auto* list = llvm::dyn_cast<clang::InitListExpr>(stmt)) stack.push_back(list->getArrayFiller());
      use(llvm::dyn_cast_or_null<clang::FunctionDecl>(named));
      const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(named);
      if (variable != nullptr && variable->hasGlobalStorage()) use_global(*variable);
    }
  }

  Lowering& lowering_;
  const clang::Decl& decl_;
};

std::string standard_c_header(const Lowering& lowering, const clang::FunctionDecl& decl) {
  static const llvm::StringSet<> headers = words("stdio.h stdlib.h string.h ctype.h time.h wchar.h signal.h assert.h");
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  for (const clang::FunctionDecl* other : decl.redecls()) {
    const llvm::StringRef file =
        llvm::sys::path::filename(sources.getFilename(sources.getExpansionLoc(other->getLocation())));
    if (headers.contains(file)) return file.str();
  }
  return {};
}

}  // namespace

void describe_library_function(Lowering& lowering, const clang::FunctionDecl& decl, Function& function) {
  if (function.is_intrinsic) return;
  if (function.is_library) {
    function.math_name = math_name(decl);
    const OutsideFunction* listed = listed_c_function(decl);
    const bool takes_numbers =
        llvm::all_of(function.parameters, [](auto* each) { return each->type->is_arithmetic(); });
    function.is_pure = !function.math_name.empty() || (is_arithmetic_builtin(decl) && takes_numbers);
    function.only_reads = listed != nullptr && listed->only_reads;
    function.forgets = (listed != nullptr && listed->forgets) || function.is_pure;
    function.reads_strings = listed != nullptr && listed->reads_strings;
    function.allocates = is_among(function.name, "realloc strdup");
    function.c_header = standard_c_header(lowering, decl);
    for (const auto& [name, adapter] : adapters()) adapter->describe(function, lowering.program);
    function.has_effect = function.needs_run_time || is_effect(decl, nullptr);
  }
  llvm::SetVector<const clang::Decl*> reached;
  reached.insert(&decl);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const clang::Decl& current = *reached[next];
    const auto* callee = llvm::dyn_cast<clang::FunctionDecl>(&current);
    if (next != 0 && callee != nullptr && !is_library(lowering, *callee)) {
      Function& callback = lower_function(lowering, *callee);
      if (!callback.is_implicit) {
        function.callbacks.push_back(&callback);
        continue;
      }
    }
    if (!lowering.library_uses.contains(&current)) {
      LibraryUses uses = UseCollector(lowering, current).uses;
      lowering.library_uses[&current] = std::move(uses);
    }
    const LibraryUses& uses = lowering.library_uses[&current];
    function.has_effect |= uses.has_effect;
    reached.insert(uses.declarations.begin(), uses.declarations.end());
  }
  function.only_reads &= !function.has_effect && function.callbacks.empty();
  function.has_value_semantics = is_trusted(decl) && !function.has_effect;
}

}  // namespace stagecraft::front
