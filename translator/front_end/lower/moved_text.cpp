// The text of a lambda or a local class that the second stage needs. It moves into the body of an entry, so it takes
// along declarations of what its names meant where it was written.
#include <llvm/ADT/SetVector.h>

#include <clang/AST/Attr.h>
#include <llvm/Support/Regex.h>

#include "passes/structure/form_text.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

/// What stands between the captures and the body.
std::string lambda_head(const Lowering& lowering, const clang::CXXRecordDecl& closure) {
  const clang::CXXMethodDecl& call = *closure.getLambdaCallOperator();
  const clang::PrintingPolicy policy = printing_policy(lowering);
  std::string text;
  llvm::raw_string_ostream out(text);
  if (const auto written = closure.getLambdaExplicitTemplateParameters(); !written.empty()) {
    out << "<";
    llvm::interleaveComma(written, out, [&](const clang::NamedDecl* parameter) { parameter->print(out, policy); });
    out << ">";
  }
  out << "(";
  llvm::interleaveComma(call.parameters(), out, [&](const clang::ParmVarDecl* parameter) {
    const clang::QualType type = parameter->getType().getNonPackExpansionType();
    (type->isDependentType() ? type : type.getCanonicalType())
        .print(out, policy, (parameter->isParameterPack() ? "..." : "") + parameter->getName());
    if (parameter->getInit() == nullptr) return;
    out << " = ";
    parameter->getInit()->printPretty(out, nullptr, policy);
  });
  out << ") " << (call.isConst() ? "" : "mutable ");
  const clang::QualType result = call.getDeclaredReturnType();
  const auto* deduced = result->getAs<clang::AutoType>();
  if (deduced == nullptr || deduced->isDecltypeAuto()) {
    const bool is_known = result->getContainedAutoType() == nullptr && !result->isDependentType();
    out << "-> " << (is_known ? result.getCanonicalType() : result).getAsString(policy) << " ";
  }
  return text;
}

/// The words of some code that are looked up in the scopes around it.
std::set<std::string> unqualified_words(const std::string& code) {
  std::set<std::string> words;
  llvm::StringRef before;
  for (const structure::FormToken& token : structure::tokenize_form(code)) {
    const bool is_member = before.ends_with("::") || before.ends_with("->") || before == ".";
    if (token.kind == structure::FormToken::Kind::Word && !is_member) words.emplace(token.text);
    if (token.kind != structure::FormToken::Kind::Space) before = token.text;
  }
  return words;
}

class NameBorrower {
 public:
  NameBorrower(Lowering& lowering, const clang::CXXRecordDecl& moved, Record& record, const std::string& code)
      : lowering_(lowering), moved_(moved), record_(record), words_(unqualified_words(code)) {
    words_.erase(record.name);
    for (const Variable* field : record.fields) words_.erase(field->name);
    if (!moved.isLambda()) return;
    for (const clang::ParmVarDecl* parameter : moved.getLambdaCallOperator()->parameters())
      words_.erase(parameter->getNameAsString());
  }

  std::string declarations() {
    for (const clang::Decl* member : moved_.decls()) {
      const auto* field = llvm::dyn_cast<clang::FieldDecl>(member);
      const clang::FunctionDecl* method = member->getAsFunction();
      borrow_local_values(field != nullptr    ? field->getInClassInitializer()
                          : method != nullptr ? method->getBody()
                                              : nullptr);
    }
    for (const clang::DeclContext* scope = moved_.getDeclContext(); scope != nullptr; scope = scope->getParent()) {
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope)) {
        borrow_from_function(*function);
        if (is_marked_staged(*function)) break;
      } else if (scope->isRecord() || scope->isFileContext()) {
        borrow_members(*scope->getPrimaryContext());
      }
    }
    return text_;
  }

 private:
  bool stands_before(const clang::Decl& decl) const {
    return decl.getLocation().isValid() &&
           lowering_.ast.getSourceManager().isBeforeInTranslationUnit(decl.getLocation(), moved_.getLocation());
  }

  /// The constants and static variables of the enclosing functions, which need no capture.
  void borrow_local_values(const clang::Stmt* stmt) {
    if (stmt == nullptr) return;
    for (const clang::Stmt* child : stmt->children()) borrow_local_values(child);
    const auto* use = llvm::dyn_cast<clang::DeclRefExpr>(stmt);
    if (use == nullptr) return;
    const clang::ValueDecl& value = *use->getDecl();
    const std::string name = value.getNameAsString();
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&value);
    const bool is_local_value = (variable != nullptr || llvm::isa<clang::EnumConstantDecl>(value)) &&
                                value.getParentFunctionOrMethod() != nullptr;
    if (!is_local_value || moved_.Encloses(value.getDeclContext()) || words_.erase(name) == 0) return;
    if (const Expr* constant = lower_constant(lowering_, *use)) {
      text_ += "constexpr auto " + name + " = " + constant->text + "; ";
    } else if (const Variable& local = lower_variable(lowering_, value);
               !local.is_mutable && !local.declaration.empty()) {
      text_ += local.declaration + "; ";
    } else {
      record_.uncaptured = &local;
    }
  }

  void borrow_type(const clang::TypeDecl& decl) {
    const Type* type = lower_type(lowering_, lowering_.ast.getTypeDeclType(&decl));
    record_.borrowed_types.push_back(type);
    const std::string spelled = spell_in_second_stage(lowering_.program, type);
    if (spelled != decl.getName()) text_ += "using " + decl.getNameAsString() + " = " + spelled + "; ";
  }

  void borrow_directive(const clang::UsingDirectiveDecl& directive) {
    text_ += "using namespace ::" + qualified_name(lowering_, *directive.getNominatedNamespace()) + "; ";
  }

  void borrow_from_function(const clang::FunctionDecl& function) {
    const std::vector<const clang::Decl*> locals(function.decls_begin(), function.decls_end());
    for (const clang::Decl* local : llvm::reverse(locals)) {
      if (local->isImplicit() || !stands_before(*local)) continue;
      if (const auto* directive = llvm::dyn_cast<clang::UsingDirectiveDecl>(local)) {
        borrow_directive(*directive);
      } else if (const auto* type = llvm::dyn_cast<clang::TypeDecl>(local)) {
        if (words_.erase(type->getNameAsString()) != 0) borrow_type(*type);
      } else if (llvm::isa<clang::UsingDecl, clang::NamespaceAliasDecl>(local) &&
                 words_.erase(llvm::cast<clang::NamedDecl>(local)->getNameAsString()) != 0) {
        llvm::raw_string_ostream out(text_);
        local->print(out, printing_policy(lowering_));
        out << "; ";
      }
    }
  }

  void borrow_member(const clang::DeclContext& scope, const clang::NamedDecl& found) {
    const std::string name = found.getNameAsString();
    if (!found.isCXXInstanceMember()) record_.borrowed.emplace_back(name, visibility_of(lowering_, found));
    if (scope.isTranslationUnit()) {
      if (lowering_.program.hidden_names.contains(name) && !llvm::isa<clang::NamespaceDecl>(found))
        text_ += "using ::" + name + "; ";
    } else if (llvm::isa<clang::NamespaceDecl>(found)) {
      text_ += "namespace " + name + " = ::" + qualified_name(lowering_, found) + "; ";
    } else if (scope.isNamespace()) {
      text_ += "using ::" + qualified_name(lowering_, found) + "; ";
    } else if (const auto* type = llvm::dyn_cast<clang::TypeDecl>(&found)) {
      borrow_type(*type);
    } else if (!found.isCXXInstanceMember()) {
      const char* const kind = llvm::isa<clang::EnumConstantDecl>(found) ? "constexpr auto " : "constexpr auto& ";
      text_ += kind + name + " = ::" + qualified_name(lowering_, found) + "; ";
    }
  }

  void borrow_members(const clang::DeclContext& scope) {
    for (const std::string& word : std::set(words_)) {
      const auto found = scope.lookup(&lowering_.ast.Idents.get(word));
      const auto first = llvm::find_if(found, [&](const clang::NamedDecl* decl) {
        return scope.isRecord() || stands_before(*decl->getCanonicalDecl());
      });
      if (first == found.end()) continue;
      words_.erase(word);
      borrow_member(scope, **first);
    }
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&scope)) {
      for (const clang::CXXBaseSpecifier& base : record->bases()) borrow_members(*base.getType()->getAsCXXRecordDecl());
    } else if (scope.isNamespace()) {
      for (const clang::UsingDirectiveDecl* directive : scope.using_directives()) {
        if (!directive->isImplicit() && stands_before(*directive)) borrow_directive(*directive);
      }
    }
  }

  Lowering& lowering_;
  const clang::CXXRecordDecl& moved_;
  Record& record_;
  std::set<std::string> words_;  ///< Those whose meaning has not been found yet.
  std::string text_;
};

}  // namespace

void write_lambda(Lowering& lowering, const clang::CXXRecordDecl& closure, Record& record) {
  const clang::Stmt* source = closure.getLambdaCallOperator()->getBody();
  if (source == nullptr) return;
  const auto* around = llvm::dyn_cast_or_null<clang::FunctionDecl>(closure.getParentFunctionOrMethod());
  const std::string body = source_text(lowering, *source, around != nullptr && around->isTemplateInstantiation());
  const std::string borrowed = NameBorrower(lowering, closure, record, body).declarations();
  // The inner block lets the body declare the same names again.
  record.source = lambda_head(lowering, closure) + (borrowed.empty() ? body : "{ " + borrowed + body + " }");
}

void write_local_class(Lowering& lowering, const clang::CXXRecordDecl& decl, Record& record) {
  std::string text;
  llvm::raw_string_ostream out(text);
  clang::PrintingPolicy policy = printing_policy(lowering);
  print_canonical_types(policy);
  decl.print(out, policy);
  out << ";";
  text = decl.getName().empty() ? llvm::Regex("[{]").sub(record.name + " {", text)
                                : rename_word(text, decl.getNameAsString(), record.name);
  if (const auto* packing = decl.getAttr<clang::MaxFieldAlignmentAttr>()) {
    const unsigned bytes = packing->getAlignment() / lowering.ast.getCharWidth();
    text = "_Pragma(\"pack(push, " + std::to_string(bytes) + ")\") " + text + " _Pragma(\"pack(pop)\")";
  }
  const std::string borrowed = NameBorrower(lowering, decl, record, text).declarations();
  if (borrowed.empty()) {
    record.source = text;
    return;
  }
  // A lambda that is never called keeps the borrowed names out of the entry's scope.
  const std::string scope = "scope_of_" + record.name;
  record.source = "auto " + scope + " = [] { " + borrowed + text +
                  " struct Outcome { using type __attribute__((unused)) = " + record.name +
                  "; }; return Outcome(); }; using " + record.name + " = decltype(" + scope + "())::type;";
}

}  // namespace stagecraft::front
