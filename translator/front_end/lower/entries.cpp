// Finds the entries, and lowers all that they reach.
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Regex.h>

#include "translator/front_end/bodies.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/measures.h"

namespace stagecraft::front {
namespace {

class EntryFinder {
 public:
  EntryFinder(Lowering& lowering, const std::vector<clang::SourceLocation>& marks)
      : sources_(lowering.ast.getSourceManager()), unexplained_(marks.begin(), marks.end()) {
    search(*lowering.ast.getTranslationUnitDecl());
    if (!unexplained_.empty() && sources_.isInSystemHeader(*unexplained_.begin())) {
      throw InputError(place_of(lowering, *unexplained_.begin()),
                       "this entry is in a system header, which is read as a library's; find it through -I and not "
                       "-isystem, and keep it out of a precompiled header");
    }
    if (!unexplained_.empty()) {
      throw InputError(place_of(lowering, *unexplained_.begin()),
                       "STAGED must stand before the definition of a function; a lambda cannot be an entry, so write "
                       "an entry that calls it");
    }
    const auto is_earlier = [&](const clang::FunctionDecl* a, const clang::FunctionDecl* b) {
      return sources_.isBeforeInTranslationUnit(sources_.getExpansionLoc(a->getLocation()),
                                                sources_.getExpansionLoc(b->getLocation()));
    };
    for (const clang::FunctionDecl* entry : found_)
      entries.insert(llvm::upper_bound(entries, entry, is_earlier), entry);
  }

  std::vector<const clang::FunctionDecl*> entries;

 private:
  void search(const clang::DeclContext& scope) {
    for (const clang::Decl* decl : scope.decls()) {
      if (sources_.isInSystemHeader(decl->getLocation())) continue;
      if (const auto* befriended = llvm::dyn_cast<clang::FriendDecl>(decl)) decl = befriended->getFriendDecl();
      if (const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(decl)) {
        consider(*function);
      } else if (llvm::isa_and_nonnull<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(decl)) {
        search(*llvm::cast<clang::DeclContext>(decl));
      } else if (const auto* pattern = llvm::dyn_cast_or_null<clang::FunctionTemplateDecl>(decl)) {
        consider(*pattern->getTemplatedDecl());
        for (const clang::FunctionDecl* instance : pattern->specializations()) consider(*instance);
      } else if (const auto* pattern = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(decl)) {
        if (!searched_.insert(pattern).second) continue;
        search(*pattern->getTemplatedDecl());
        for (const clang::CXXRecordDecl* instance : pattern->specializations()) search(*instance);
      }
    }
  }

  void consider(const clang::FunctionDecl& function) {
    if (!is_marked_staged(function) || function.isDefaulted()) return;
    for (const clang::AnnotateAttr* mark : function.specific_attrs<clang::AnnotateAttr>()) {
      unexplained_.erase(sources_.getExpansionLoc(mark->getLocation()));
    }
    if (function.doesThisDeclarationHaveABody() && !function.isDependentContext()) found_.insert(&function);
  }

  const clang::SourceManager& sources_;
  std::set<clang::SourceLocation> unexplained_;
  std::set<const clang::Decl*> searched_;
  llvm::SetVector<const clang::FunctionDecl*> found_;
};

std::string declaration_text(const Lowering& lowering, const clang::FunctionDecl& decl, const Function& function) {
  clang::PrintingPolicy policy = printing_policy(lowering);
  policy.FullyQualifiedName = true;
  std::string declarator = decl.getNameAsString() + "(";
  llvm::raw_string_ostream out(declarator);
  llvm::ListSeparator comma;
  for (const auto& [parameter, lowered] : llvm::zip(decl.parameters(), function.parameters)) {
    if (lowered->is_static) continue;
    out << comma;
    const clang::QualType type = parameter->getType().getCanonicalType();
    if (lowered->is_deferred)
      out << "stage::static_<" << type.getAsString(policy) << "> " << parameter->getName();
    else
      type.print(out, policy, parameter->getName());
  }
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&decl);
  if (decl.isVariadic()) out << comma << "...";
  out << ")" << (method != nullptr && method->isConst() ? " const" : "");
  if (decl.getExceptionSpecType() == clang::EST_BasicNoexcept) out << " noexcept";
  std::string text = decl.isExternC() && function.is_entry ? "extern \"C\" " : "";
  if (llvm::any_of(function.parameters, std::mem_fn(&Variable::is_deferred))) text += "STAGED ";
  llvm::raw_string_ostream whole(text);
  decl.getReturnType().getCanonicalType().print(whole, policy, declarator);
  return text;
}

/// The directives in a body go when it is replaced, so nothing after it may depend on them. Gives one that is needed.
std::string lasting_macro(llvm::StringRef body, llvm::StringRef rest) {
  static const llvm::Regex directive("^[ \t]*#[ \t]*(define|undef)[ \t]+([[:alnum:]_]+)", llvm::Regex::Newline);
  std::map<llvm::StringRef, std::pair<llvm::StringRef, llvm::StringRef>> first_and_last;
  for (llvm::SmallVector<llvm::StringRef> parts; body.contains('#') && directive.match(body, &parts);
       body = body.drop_front(parts[0].end() - body.begin())) {
    first_and_last.try_emplace(parts[2], parts[1], parts[1]).first->second.second = parts[1];
  }
  for (const auto& [name, directives] : first_and_last) {
    const bool is_undone = directives.first == "define" && directives.second == "undef";
    if (!is_undone && llvm::Regex("[^[:alnum:]_]" + name.str() + "[^[:alnum:]_]").match(rest)) return name.str();
  }
  return "";
}

/// Whether the text at this place is compiled more than once, since its file is included again.
bool is_read_again(const Preprocessing& preprocessing, clang::SourceLocation place) {
  const clang::SourceManager& sources = preprocessing.preprocessor->getSourceManager();
  const auto [own, offset] = sources.getDecomposedLoc(place);
  return llvm::any_of(preprocessing.inclusions.lookup(sources.getFileEntryForID(own)), [&](clang::FileID other) {
    const clang::SourceLocation there = sources.getComposedLoc(other, offset);
    return other != own && llvm::none_of(preprocessing.skipped.lookup(other),
                                         [&](clang::SourceRange range) { return range.fullyContains({there, there}); });
  });
}

/// Empty if another body can take the place of this one.
std::string why_irreplaceable(const Lowering& lowering, const Preprocessing& preprocessing,
                              const clang::FunctionDecl& decl, const EntrySite& site) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const clang::Stmt* body = decl.getBody();
  if (llvm::isa<clang::CoroutineBodyStmt>(body))
    return "coroutines are not supported; let the coroutine call an ordinary entry";
  if (!body->getBeginLoc().isFileID() || !body->getEndLoc().isFileID())
    return "the body of an entry must be a block whose braces are written out; let it call the rest";
  if (is_read_again(preprocessing, body->getBeginLoc()))
    return "this file is included more than once, so this body is that of several functions; make it a template";
  if (llvm::isa<clang::CXXTryStmt>(body) && llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(decl))
    return "a constructor or destructor that is an entry cannot have a function-try-block; put the try in its body";
  if (decl.isConsteval()) return "an entry cannot be consteval; write an entry that calls it";
  if (decl.isConstexpr() && asks_if_constant(lowering, *body))
    return "a constexpr entry cannot ask is_constant_evaluated(); move its run-time part into an entry of its own";
  const llvm::StringRef text = sources.getBufferData(sources.getFileID(body->getBeginLoc()));
  const std::string macro = lasting_macro(text.slice(site.body_begin, site.body_end), text.drop_front(site.body_end));
  return macro.empty() ? ""
                       : "this entry changes the macro '" + macro +
                             "', which is used after it; move the directive out of its body";
}

EntrySite locate(const Lowering& lowering, const clang::FunctionDecl& decl, const Function& function) {
  const clang::SourceManager& sources = lowering.ast.getSourceManager();
  const clang::CharSourceRange body = sources.getExpansionRange(decl.getBody()->getSourceRange());
  EntrySite site;
  site.number = lowering.program.entries.size();
  site.is_constexpr = decl.isConstexpr();
  site.file = sources.getFilename(body.getBegin());
  site.body_begin = sources.getFileOffset(body.getBegin());
  site.body_end = sources.getFileOffset(body.getEnd()) + 1;
  const auto offset = [&](clang::SourceLocation location) -> std::size_t {
    return sources.getFileOffset(sources.getExpansionLoc(location));
  };
  site.declaration_begin = offset(decl.getBeginLoc());
  const llvm::StringRef text = sources.getBufferData(sources.getFileID(body.getBegin()));
  for (const clang::Attr* attribute : decl.attrs()) {
    if (attribute->isInherited() || attribute->isImplicit()) continue;
    const std::size_t at = offset(attribute->getLocation());
    site.declaration_begin =
        std::min(site.declaration_begin, attribute->isCXX11Attribute() ? text.take_front(at).rfind("[[") : at);
  }
  const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(decl.getLexicalDeclContext());
  if (linkage != nullptr && !linkage->hasBraces()) site.declaration_begin = offset(linkage->getBeginLoc());
  site.is_member = function.is_member;
  site.is_in_class = decl.getLexicalDeclContext()->isRecord();
  for (const clang::DeclContext* scope = decl.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
    if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope))
      site.namespaces.insert(site.namespaces.begin(), space->getNameAsString());
  }
  site.declaration = declaration_text(lowering, decl, function);
  return site;
}

/// A local of the second stage with the name of one of these would draw a warning.
void add_variable_names(const Lowering& lowering, const clang::DeclContext& scope, std::set<std::string>& names) {
  for (const clang::Decl* decl : scope.decls()) {
    const auto* inner = llvm::dyn_cast<clang::DeclContext>(decl);
    const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(decl);
    if (is_library(lowering, *decl)) continue;
    if (llvm::isa<clang::VarDecl, clang::FieldDecl, clang::EnumConstantDecl>(decl))
      names.insert(llvm::cast<clang::NamedDecl>(decl)->getNameAsString());
    if (inner != nullptr && (inner->isTransparentContext() || (space != nullptr && space->isAnonymousNamespace())))
      add_variable_names(lowering, *inner, names);
  }
  if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&scope))
    for (const clang::CXXBaseSpecifier& base : record->bases())
      add_variable_names(lowering, *base.getType()->getAsCXXRecordDecl(), names);
}

Entry lower_entry(Lowering& lowering, const Preprocessing& preprocessing, const clang::FunctionDecl& decl,
                  std::set<const clang::DeclContext*>& scopes) {
  Entry entry{.function = &lower_function(lowering, decl), .site = {}, .is_restrict = {}, .access = {}};
  entry.site = locate(lowering, decl, *entry.function);
  entry.site.symbol = lowering.symbols.getName(&decl);
  if (const std::string why = why_irreplaceable(lowering, preprocessing, decl, entry.site); !why.empty())
    entry.obstacle = {Severity::Error, entry.function->place, why};
  if (const clang::AutoType* deduced = decl.getDeclaredReturnType()->getContainedAutoType()) {
    const bool is_value = !deduced->isDecltypeAuto() && !decl.getReturnType()->isReferenceType();
    entry.deduction = is_value ? ir::Deduction::ByValue : ir::Deduction::ByCategory;
  }

  for (const clang::ParmVarDecl* parameter : decl.parameters()) {
    entry.is_restrict.push_back(parameter->getType().isRestrictQualified());
    const clang::ConstantArrayType* array = lowering.ast.getAsConstantArrayType(parameter->getOriginalType());
    entry.bounds.push_back(array != nullptr ? array->getSize().getZExtValue() : 0);
    lowering.program.hidden_names.insert(parameter->getNameAsString());
  }
  for (const clang::DeclContext* scope = decl.getDeclContext(); !scope->isTranslationUnit();
       scope = scope->getParent()) {
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(scope))
      entry.access.push_back(&declare_record(lowering, *record));
    if (scope->isRecord()) add_variable_names(lowering, *scope, entry.site.members);
    if (scope->isNamespace() && !scopes.contains(scope->getPrimaryContext()))
      for (const clang::NamespaceDecl* part : llvm::cast<clang::NamespaceDecl>(scope)->redecls())
        add_variable_names(lowering, *part, lowering.program.reserved_names);
    const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
    const bool adds_names = scope->isRecord() || (space != nullptr && !space->isAnonymousNamespace());
    if (adds_names && scopes.insert(scope->getPrimaryContext()).second) note_hidden_names(lowering.program, *scope);
  }
  return entry;
}

/// Needs all to be lowered.
void add_friends(const Lowering& lowering, const clang::FunctionDecl& decl, Entry& entry) {
  const auto names_entry = [&](const clang::FriendDecl* befriended) {
    if (const clang::NamedDecl* function = befriended->getFriendDecl())
      return function->getCanonicalDecl() == decl.getCanonicalDecl();
    const clang::CXXRecordDecl* record = befriended->getFriendType()->getType()->getAsCXXRecordDecl();
    return record != nullptr && record->Encloses(&decl);
  };
  for (const auto& [declared, record] : lowering.records) {
    const clang::CXXRecordDecl* host = llvm::cast<clang::CXXRecordDecl>(declared)->getDefinition();
    if (host != nullptr && llvm::any_of(host->friends(), names_entry)) entry.access.push_back(record);
  }
}

/// Generated code holds no macro, so one that has the name of something of the user's must not apply to it.
std::vector<const clang::IdentifierInfo*> capturing_macros(const Lowering& lowering) {
  std::set<std::string> names = lowering.program.macros;
  for (const Variable& variable : lowering.program.variables)
    if (!variable.is_library && variable.storage != Storage::Parameter && variable.storage != Storage::Local)
      names.insert(variable.name);
  for (const Function& function : lowering.program.functions)
    if (!function.is_library) names.insert(function.name);
  std::vector<const clang::IdentifierInfo*> macros;
  for (const std::string& name : names)
    if (const auto found = lowering.ast.Idents.find(name);
        found != lowering.ast.Idents.end() && found->second->hadMacroDefinition())
      macros.push_back(found->second);
  return macros;
}

void note_preprocessing(const Preprocessing& preprocessing, llvm::ArrayRef<const clang::IdentifierInfo*> macros,
                        clang::SourceRange body, EntrySite& site) {
  clang::Preprocessor& preprocessor = *preprocessing.preprocessor;
  // A template keeps its body, for the instances of other files.
  site.counter_uses =
      !site.condition.empty() ? 0 : llvm::count_if(preprocessing.counters, [&](clang::SourceLocation use) {
        return preprocessor.getSourceManager().isPointWithin(use, body.getBegin(), body.getEnd());
      });
  for (const clang::IdentifierInfo* name : macros)
    if (preprocessor.getMacroDefinitionAtLoc(name, body.getBegin())) site.macros.insert(name->getName().str());
}

/// The body stays in the output for that variable's sake, where it can.
void note_instantiated(const std::string& variable, Entry& entry) {
  EntrySite& site = entry.site;
  site.instantiated = variable;
  if (variable.empty() || entry.obstacle ||
      (site.condition.empty() && site.counter_uses == 0 && site.silenced_afterwards.empty()))
    return;
  entry.obstacle = {Severity::Error, entry.function->place,
                    "staging this might keep '" + variable +
                        "', a variable of a template, from being initialized; "
                        "put STAGED on a function that is no template, and has no __COUNTER__ or #pragma"};
}

bool names_pretty_function(const clang::SourceManager& sources) {
  for (unsigned index = 0; index < sources.local_sloc_entry_size(); ++index) {
    const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
    if (entry.isFile() && !clang::SrcMgr::isSystem(entry.getFile().getFileCharacteristic()) &&
        entry.getFile().getContentCache().getBufferDataIfLoaded().value_or("").contains("__PRETTY_FUNCTION__"))
      return true;
  }
  return false;
}

void measure(Lowering& lowering, const clang::Decl& decl) {
  const auto add = [&](const clang::Stmt& node) { add_measures(node, lowering.ast, lowering.program.measures); };
  if (!llvm::isa<clang::CXXRecordDecl>(decl)) for_each_node(decl, add);
}

/// The second stage keeps the names of the variables in a struct, and so has to qualify their global namesakes.
void note_names_in_structs(Program& program) {
  for (const Function& function : program.functions) {
    if (function.body == nullptr || function.owner == nullptr || !is_written_as_struct(*function.owner->record))
      continue;
    for (const Variable* parameter : function.parameters) program.hidden_names.insert(parameter->name);
    for_each_stmt(*function.body, [&](const Stmt& stmt) {
      if (stmt.variable != nullptr) program.hidden_names.insert(stmt.variable->name);
    });
    for_each_expr_of(function, [&](const Expr& expr) {
      if (expr.variable != nullptr &&
          (expr.variable->storage == Storage::Capture || expr.variable->storage == Storage::StaticLocal))
        program.hidden_names.insert(expr.variable->name);
    });
  }
}

void lower_pending(Lowering& lowering) {
  for (; !lowering.pending.empty(); lowering.pending.pop_front()) {
    const clang::Decl* decl = lowering.pending.front();
    lowering.function = nullptr;
    lowering.self = nullptr;
    if (lowering.program.is_foreign) measure(lowering, *decl);
    if (!llvm::isa<clang::CXXRecordDecl>(decl)) note_char_use(lowering, *decl);
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(decl)) lower_body(lowering, *function);
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(decl)) lower_members(lowering, *record);
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(decl)) lower_global_initializer(lowering, *variable);
    if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(decl)) lower_known_member(lowering, *field);
  }
}

}  // namespace

void lower_entries(Lowering& lowering, const Preprocessing& preprocessing) {
  Program& program = lowering.program;
  const std::vector<const clang::FunctionDecl*> entries = EntryFinder(lowering, preprocessing.marks).entries;
  for (const clang::FunctionDecl* decl : entries) {
    lowering.entry_locations.push_back(lowering.ast.getSourceManager().getExpansionLoc(decl->getLocation()));
  }
  lowering.pragmas = preprocessing.pragmas;
  lowering.has_pretty_function = program.is_for_gcc && names_pretty_function(lowering.ast.getSourceManager());
  std::set<const clang::DeclContext*> scopes;
  for (const clang::FunctionDecl* decl : entries)
    program.entries.push_back(lower_entry(lowering, preprocessing, *decl, scopes));
  add_variable_names(lowering, *lowering.ast.getTranslationUnitDecl(), program.reserved_names);
  for (auto [decl, entry] : llvm::zip(entries, program.entries))
    if (decl->isTemplateInstantiation()) write_instance_condition(lowering, *decl, entry);
  lower_pending(lowering);
  forget_members_of_other_objects(program);
  finish_openmp(lowering);
  note_names_in_structs(program);
  if (lowering.converts_member_pointers) program.member_pointers.clear();
  const std::vector<const clang::IdentifierInfo*> macros = capturing_macros(lowering);
  llvm::DenseSet<const clang::Decl*> searched;
  for (auto [decl, entry] : llvm::zip(entries, program.entries)) {
    note_preprocessing(preprocessing, macros, decl->getBody()->getSourceRange(), entry.site);
    note_silenced_warnings(lowering, *decl, entry.site);
    add_friends(lowering, *decl, entry);
    note_instantiated(variable_instantiated_by(*decl, searched), entry);
  }
  if (!entries.empty()) program.spare_names = find_spare_names(lowering, *preprocessing.preprocessor);
  note_what_objects_show(lowering);

  const auto is_declared = [&](const std::string& name) {
    return !lowering.ast.getTranslationUnitDecl()->lookup(&lowering.ast.Idents.get(name)).empty();
  };
  program.generated_namespace = "staged";
  while (is_declared(program.generated_namespace)) program.generated_namespace += "_";
}

}  // namespace stagecraft::front
