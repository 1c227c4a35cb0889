// What the parts of the lowering share. Only this folder sees Clang's AST.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "translator/front_end/library_classes.h"
#include "translator/front_end/llvm_versions.h"
#include "translator/front_end/lower/lower.h"
#include "translator/front_end/tree/adapter.h"
#include "translator/front_end/tree/spelling.h"
#include "translator/front_end/tree/tree.h"

namespace clang {
class Preprocessor;
}

namespace stagecraft::front {

/// What a library function refers to, itself.
struct LibraryUses {
  std::vector<const clang::Decl*> declarations;
  bool has_effect = false;
};

struct Pragma {
  clang::SourceLocation location;
  std::string text;  ///< After the word `pragma`.
};

/// The outermost default argument that is being lowered, and the call that uses it.
struct DefaultUse {
  const clang::Expr* argument = nullptr;
  const clang::Expr* call = nullptr;
};

using ClassSet = llvm::DenseSet<const clang::CXXRecordDecl*>;

/// The classes whose objects this file may make from bytes, or shares with other files.
struct ExposedClasses {
  ClassSet in_any_way;
  ClassSet by_bit_cast;
};

struct Lowering {
  Lowering(clang::ASTContext& ast, Program& program) : ast(ast), program(program), symbols(ast) {}

  clang::ASTContext& ast;
  Program& program;
  clang::ASTNameGenerator symbols;
  std::vector<clang::SourceLocation> entry_locations;
  llvm::DenseMap<const Variable*, const clang::VarDecl*> globals;

  llvm::DenseMap<const void*, const Type*> types;
  llvm::DenseMap<const Type*, clang::QualType> clang_types;
  llvm::DenseMap<const clang::Decl*, Record*> records;
  llvm::DenseMap<const clang::Decl*, Function*> functions;
  llvm::DenseMap<const clang::Decl*, Variable*> variables;
  /// By closure and captured declaration, which is null for `this`.
  llvm::DenseMap<std::pair<const Record*, const clang::Decl*>, Variable*> captures;
  llvm::DenseMap<const clang::Decl*, LibraryUses> library_uses;
  /// Declarations whose bodies, initializers or members are still to be lowered.
  std::deque<const clang::Decl*> pending;
  std::set<std::string> local_names;
  llvm::SetVector<const Record*> named_structs;  ///< The lambdas and local classes in the IR's table of types.
  std::optional<ExposedClasses> exposed;         ///< Found when it is first needed.
  unsigned loops = 0;
  llvm::ArrayRef<Pragma> pragmas;
  bool converts_member_pointers = false;
  bool has_pretty_function = false;  ///< The build is GCC's, and one of the user's files names `__PRETTY_FUNCTION__`.

  // About the body being lowered.
  Function* function = nullptr;
  const clang::FunctionDecl* declaration = nullptr;
  const clang::Stmt* loop_body = nullptr;  ///< The latest, whose first pragmas its loop has taken.
  Variable* self = nullptr;
  const clang::Expr* call = nullptr;  ///< The innermost call or construction.
  DefaultUse default_use;
  bool has_blocks = false;
  llvm::DenseMap<const clang::Expr*, Expr*> replacements;  ///< Each is used once.
  std::uint64_t array_index = 0;
  unsigned depth = 0;
};

/// What the preprocessor did, as far as the entries depend on it.
struct Preprocessing {
  std::vector<clang::SourceLocation> marks;     ///< Where STAGED was expanded.
  std::vector<clang::SourceLocation> counters;  ///< Likewise for `__COUNTER__`.
  std::vector<Pragma> pragmas;                  ///< Of the user's files, in order.
  /// The inclusions of each file, and in each inclusion the ranges that `#if` left out.
  llvm::DenseMap<const clang::FileEntry*, std::vector<clang::FileID>> inclusions;
  llvm::DenseMap<clang::FileID, std::vector<clang::SourceRange>> skipped;
  clang::Preprocessor* preprocessor = nullptr;
};

// attributes.cpp
/// The first that may bear on meaning, and that the tree has no place for. Empty if there is none.
std::string unknown_attribute(const clang::Decl& decl);
/// The option that GCC's `optimize` attribute or pragma gives it, if that may bear on meaning. Otherwise empty.
std::string own_optimization(const Lowering& lowering, const clang::FunctionDecl& decl);
bool has_own_layout(const clang::CXXRecordDecl& decl);
/// In bytes, or 0 if the variable needs no more than its type does.
unsigned extra_alignment(const Lowering& lowering, const clang::VarDecl& decl);
/// Whether a typedef lets an lvalue of this type be misaligned, or alias other types.
bool is_accessed_unusually(const Lowering& lowering, clang::QualType type);

// assembly.cpp
Stmt* lower_assembly(Lowering& lowering, const clang::GCCAsmStmt& source);

// computed_goto.cpp
/// An array of labels that only `goto *` reads, and so needs no declaration.
bool is_jump_table(const Lowering& lowering, const clang::VarDecl& variable);
Expr* lower_label_address(Lowering& lowering, const clang::AddrLabelExpr& address);
Stmt* lower_computed_goto(Lowering& lowering, const clang::IndirectGotoStmt& jump);

// containers.cpp
Expr* as_size(Lowering& lowering, Expr* number);
/// `size`, `data` or `operator[]` of the first operand.
Expr* call_accessor(Lowering& lowering, const std::string& name, const Type* result, std::vector<Expr*> operands);
Expr* construct_container(Lowering& lowering, const Type* type, Expr* size);

// entry_templates.cpp
/// Sets the entry's condition, or else its obstacle.
void write_instance_condition(Lowering& lowering, const clang::FunctionDecl& instance, Entry& entry);

// first_call_statics.cpp
/// Null for any other static local.
Stmt* declare_first_call_static(Lowering& lowering, const clang::VarDecl& decl);

// instantiated_variables.cpp
/// The name of one that has an initializer or a destructor with effects, or nothing. `searched` serves for all entries.
std::string variable_instantiated_by(const clang::FunctionDecl& entry, llvm::DenseSet<const clang::Decl*>& searched);

// offsets.cpp
/// For one that is no constant.
Expr* lower_offset_of(Lowering& lowering, const clang::OffsetOfExpr& source);

// early_declarations.cpp
/// A declaration that can stand at the top of the file, and hides nothing there. Empty if there is none.
std::string early_declaration(const clang::CXXRecordDecl& record);

// openmp.cpp
/// An operation of the second stage with this text.
Stmt* openmp_statement(Lowering& lowering, const Place& place, std::string text, std::vector<Expr*> operands);
/// Null for any other statement.
Stmt* lower_openmp(Lowering& lowering, const clang::Stmt& stmt);

// openmp_variables.cpp
/// Needs all to be lowered.
void finish_openmp(Lowering& lowering);

// range_for.cpp
/// Gives a loop the head that counts from 0 up to `count`. Returns the counter.
Variable& count_trips(Lowering& lowering, Stmt& loop, Expr* count, const char* name);

// source_locations.cpp
bool asks_for_its_place(const clang::Expr& expr);
Expr* lower_place_builtin(Lowering& lowering, const clang::SourceLocExpr& builtin);
Expr* lower_current_location(Lowering& lowering, const clang::CallExpr& call);

// statement_expressions.cpp
Expr* lower_statement_expression(Lowering& lowering, const clang::StmtExpr& source);
Expr* lower_short_conditional(Lowering& lowering, const clang::BinaryConditionalOperator& source);
/// Fills in Stmt::inner, throughout a finished body.
void link_statement_expressions(Stmt& stmt);

// variable_arrays.cpp. These give null for what they do not know.
Stmt* declare_variable_array(Lowering& lowering, const clang::VarDecl& decl);
Expr* lower_use_of_variable_array(Lowering& lowering, const clang::Expr& expr);

// variadics.cpp
/// `va_start` and `va_arg`. Null for any other expression.
Expr* lower_variadic_access(Lowering& lowering, const clang::Expr& expr);
/// Empty for any class but the one that a `va_list` is made of.
std::string name_of_argument_list(const clang::CXXRecordDecl& decl);

// vectors.cpp
/// Null for any other expression.
Expr* lower_vector_operation(Lowering& lowering, const clang::Expr& expr);

// constants.cpp
std::optional<ir::Data> describe_constant(Lowering& lowering, const Variable& variable, ir::Module& module);

// data_model.cpp

void note_word_use(Lowering& lowering, const clang::Expr& expr);
void note_word_use(Lowering& lowering, clang::QualType type);
/// For a function's body or a variable's initializer.
void note_char_use(Lowering& lowering, const clang::Decl& decl);

// disputed.cpp

/// Why it cannot be unfolded, and what to write instead. Null if it can.
const char* why_disputed(const Lowering& lowering, const clang::Expr& expr);
const char* why_disputed(const Lowering& lowering, const clang::VarDecl& decl);
/// A `__PRETTY_FUNCTION__` in the body that is used as an array, whose length is not GCC's. Null if there is none.
const clang::Stmt* measured_pretty_name(const Lowering& lowering, const clang::FunctionDecl& decl);

// explicit_rivals.cpp

/// Generated code initializes directly, and so also finds the explicit constructors that the source may have passed
/// over.
bool has_explicit_rival(const Lowering& lowering, const clang::CXXConstructExpr& construction);
/// Whether an explicit constructor or conversion could win over this one, even with arguments of exactly its types.
bool may_lose_to_explicit(const Lowering& lowering, const clang::Expr& expr);

// identities.cpp

/// Notes that the program can tell the local classes in a type from their copies. True if it holds a local enum, for
/// which the tree has only an integer.
bool note_identity(Lowering& lowering, clang::QualType type);
/// The same for the type that one node throws, names with `typeid` or erases.
bool note_identity(Lowering& lowering, const clang::Expr& expr);
/// The same for the types of which each has a global of its own.
void note_identities_around(Lowering& lowering, const clang::VarDecl& global);
/// Needs all to be lowered. Finds out whether code that no entry reaches may look at a capacity, or around a view.
void note_what_objects_show(Lowering& lowering);

// pragmas.cpp

/// The text of the pragma that the preprocessor is about to read.
std::string read_pragma(clang::Preprocessor& preprocessor);
/// Those that the second stage has to keep.
std::vector<const Pragma*> pragmas_between(const Lowering& lowering, clang::SourceLocation after,
                                           clang::SourceLocation before);
/// Whether it belongs to a loop that follows it. Those of HLS belong to the block around them.
bool marks_next_loop(const Pragma& pragma);
bool marks_variable(const Pragma& pragma);
void add_hints(Lowering& lowering, llvm::ArrayRef<const Pragma*> pragmas, bool are_inside, Stmt& loop);
/// One that marks no loop.
Stmt* lower_pragma(Lowering& lowering, const Pragma& pragma);
/// Needs all to be lowered.
void note_silenced_warnings(const Lowering& lowering, const clang::FunctionDecl& entry, EntrySite& site);

// spare_names.cpp

/// Needs all to be lowered.
std::vector<SpareName> find_spare_names(Lowering& lowering, clang::Preprocessor& preprocessor);

// entries.cpp
/// Lowers the entries and all that they reach.
void lower_entries(Lowering& lowering, const Preprocessing& preprocessing);

// ir_types.cpp
ir::TypeId describe_type(Lowering& lowering, const Type* plain, ir::Module& module);

// names.cpp
Place place_of(const Lowering& lowering, clang::SourceLocation location);
clang::PrintingPolicy printing_policy(const Lowering& lowering);
std::string qualified_name(Lowering& lowering, const clang::NamedDecl& decl);

bool is_library(const Lowering& lowering, const clang::Decl& decl);
Visibility visibility_of(Lowering& lowering, const clang::NamedDecl& decl);
/// Notes the names that hide global ones inside a scope that the second stage is written in.
void note_hidden_names(Program& program, const clang::DeclContext& scope);

// traits.cpp
std::vector<TraitOfClass> find_traits(Lowering& lowering, llvm::ArrayRef<const Type*> classes);

// types.cpp
const Type* lower_type(Lowering& lowering, clang::QualType type);
/// The value of an enumerator of the class named `base` that `decl` is, or derives from.
std::optional<std::int64_t> base_constant(const clang::CXXRecordDecl& decl, llvm::StringRef base, llvm::StringRef name);

// template_arguments.cpp

/// Whether it has a parameter such as `auto value`.
bool deduces_type_of_a_value(const clang::TemplateParameterList& parameters);
/// With `needs_type`, a value is spelled with its type.
const Type* lower_template_argument(Lowering& lowering, const clang::TemplateArgument& argument, bool needs_type);
/// The `<...>` of a specialization.
std::string template_arguments_text(Lowering& lowering, llvm::ArrayRef<clang::TemplateArgument> arguments);
/// Whether the tree's types, which have no `__restrict`, cannot stand for it.
bool has_restrict(clang::QualType type);
/// The arguments with their packs opened.
std::vector<clang::TemplateArgument> flatten(llvm::ArrayRef<clang::TemplateArgument> arguments);

// marks.cpp
struct Marked {
  const Type* type = nullptr;
  bool is_static = false;
};
/// The type with the marks that are written in it, typedefs included. Never looks through `auto`.
Marked read_marks(Lowering& lowering, clang::QualType written);
/// Whether a type is named through a template's parameter; with `of_function`, through a function template's.
bool comes_from_parameter(clang::QualType type, bool of_function);
std::vector<FixIt> fix_to_dyn(const Lowering& lowering, const clang::DeclaratorDecl& decl);

// records.cpp
/// An anonymous union of `dyn` scalars, in a class whose other members can tell the first stage which is in use.
bool is_union_of_cells(Lowering& lowering, const clang::RecordDecl& decl);
Record& declare_record(Lowering& lowering, const clang::CXXRecordDecl& decl);
void lower_members(Lowering& lowering, const clang::CXXRecordDecl& decl);
/// A closure that calls `function`, for a library template that is given its name.
Record& wrap_function(Lowering& lowering, Function& function);

// written_members.cpp
/// Fills in what the struct of a lambda or a local class is made of.
void list_written_members(Lowering& lowering, const clang::CXXRecordDecl& decl, Record& record);

// variables.cpp
Variable& lower_variable(Lowering& lowering, const clang::ValueDecl& decl);
void lower_global_initializer(Lowering& lowering, const clang::VarDecl& decl);
/// Gives a constant its `initializer`, which declares a copy of this name.
void lower_initializer(Lowering& lowering, Variable& constant, const std::string& name, const clang::Expr& value);
Variable& make_variable(Lowering& lowering, Variable variable);

// forged_objects.cpp
/// Whether it is proven that each object of this class, which is no aggregate, comes from a constructor.
bool is_always_constructed(Lowering& lowering, const clang::CXXRecordDecl& record);

// known_members.cpp
/// Gives a field its `constant`, if it has one. lower_known_member() is then pending.
void note_known_member(Lowering& lowering, const clang::FieldDecl& field, Variable& variable);
void lower_known_member(Lowering& lowering, const clang::FieldDecl& field);
/// The members of two objects have two addresses, and one constant could not show that.
void forget_members_of_other_objects(Program& program);

// functions.cpp
Function& lower_function(Lowering& lowering, const clang::FunctionDecl& decl);
void lower_body(Lowering& lowering, const clang::FunctionDecl& decl);
/// A function of our own making, with no parameters, no result and an empty body.
Function& make_function(Lowering& lowering, std::string name, const Place& place);
bool is_marked_staged(const clang::Decl& decl);

// library.cpp
/// Finds out what a function that we do not lower may do: its effects, and its calls back into the user's code.
void describe_library_function(Lowering& lowering, const clang::FunctionDecl& decl, Function& function);

// expressions.cpp
Expr* lower_expr(Lowering& lowering, const clang::Expr* expr);
/// A node with the type, category and place of `source`.
Expr* make_expr(Lowering& lowering, ExprKind kind, const clang::Expr& source, std::vector<Expr*> operands = {});
Expr* make_expr(Lowering& lowering, Expr expr);
/// Gives `result`, after whatever `unused` does: `f()` in `f().static_member`.
Expr* after_effects_of(Lowering& lowering, const clang::Expr& unused, Expr* result);
Expr* unsupported(Lowering& lowering, const clang::Expr& source, std::string message);

/// Makes a literal stand for the `__PRETTY_FUNCTION__` of GCC.
void note_pretty_name(Lowering& lowering, Expr& literal);
Expr* name_variable(Lowering& lowering, Variable& variable, const Place& place);
Expr* dereference(Lowering& lowering, Expr* pointer);
Expr* address_of(Lowering& lowering, Expr* lvalue);

// casts.cpp
Expr* lower_cast(Lowering& lowering, const clang::CastExpr& cast);

// literals.cpp
/// The value of a scalar constant expression or of a string literal, or null.
Expr* lower_constant(Lowering& lowering, const clang::Expr& expr, bool is_manifestly_constant = false);
std::string floating_text(const Type* type, const llvm::APFloat& value);
/// Whether computing it may come to a function of the user's that asks `std::is_constant_evaluated()`.
bool asks_if_constant(const Lowering& lowering, const clang::Stmt& code);
Expr* enumerator_literal(Lowering& lowering, const clang::EnumConstantDecl& enumerator, const Place& place);
Expr* integer_literal(Lowering& lowering, clang::QualType type, std::uint64_t value, const Place& place);

// calls.cpp
Expr* lower_call(Lowering& lowering, const clang::CallExpr& call);
/// Appends them to the operands of a call or construction whose function is set.
void lower_arguments(Lowering& lowering, llvm::ArrayRef<const clang::Expr*> arguments, Expr& call);
Expr* lower_rewritten_comparison(Lowering& lowering, const clang::CXXRewrittenBinaryOperator& comparison);
Expr* lower_function_name(Lowering& lowering, const clang::Expr& source, const clang::FunctionDecl& decl);

// objects.cpp
/// Constructions, lists, lambdas, `new` and `delete`. Null for any other expression.
Expr* lower_object(Lowering& lowering, const clang::Expr& expr);

// range_for.cpp
/// Gives `loop`, which has declared its range, a counter, a test and a step. False if the range has no indices.
bool count_range_for(Lowering& lowering, const clang::CXXForRangeStmt& source, Stmt& loop);

// statements.cpp
Stmt* lower_stmt(Lowering& lowering, const clang::Stmt* stmt);
/// A declaration gives several, and a label one more.
void append_stmt(Lowering& lowering, const clang::Stmt* stmt, std::vector<Stmt*>& out);
Stmt* make_stmt(Lowering& lowering, Stmt stmt);
/// A statement that cannot be unfolded.
Stmt* refuse(Lowering& lowering, const clang::Stmt& source, std::string message);

}  // namespace stagecraft::front
