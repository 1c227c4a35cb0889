// Each instance of a templated entry gets a branch of an `if constexpr` in the template's body. This writes its
// condition.
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

#include <clang/Basic/SourceManager.h>
#include "translator/front_end/llvm_versions.h"
#include "translator/front_end/lower/lowering.h"
#include "translator/front_end/tree/spelling.h"

namespace stagecraft::front {
namespace {

class ConditionWriter {
 public:
  ConditionWriter(Lowering& lowering, Entry& entry) : lowering_(lowering), entry_(entry) {}

  void write(const clang::FunctionDecl& instance) {
    const clang::FunctionDecl& pattern = *instance.getTemplateInstantiationPattern();
    if (!lowering_.ast.getLangOpts().CPlusPlus17) refuse("an entry that is a template needs C++17");
    if (!entry_.function->is_entry) refuse("an entry that is a template cannot have static_ parameters");
    const auto* pack = llvm::find_if(pattern.parameters(), std::mem_fn(&clang::ParmVarDecl::isParameterPack));
    if (pack != pattern.param_end()) name_elements(**pack, instance);

    const clang::DeclContext* scope =
        instance.isCXXClassMember() ? instance.getDeclContext() : instance.getLexicalDeclContext();
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(scope);
        record != nullptr && record->getTemplateInstantiationPattern() != nullptr)
      same_class(*record, pattern);
    reserve_parameter_names(pattern);
    if (const clang::FunctionTemplateDecl* own = pattern.getDescribedFunctionTemplate())
      for (const auto& [parameter, argument] :
           llvm::zip(*own->getTemplateParameters(), instance.getTemplateSpecializationArgs()->asArray()))
        parameter->isImplicit() ? same_parameters(pattern, instance) : same_argument(*parameter, argument);
    if (open_arguments_ != 0 || !declarations_.empty()) loosen(pattern);
    entry_.site.condition = terms_.empty() ? "true" : llvm::join(terms_, " && ");
  }

 private:
  void refuse(const std::string& message) { entry_.obstacle = {Severity::Error, entry_.function->place, message}; }

  void reserve_parameter_names(const clang::FunctionDecl& pattern) {
    const auto reserve = [&](const clang::TemplateParameterList* parameters) {
      for (const clang::NamedDecl* parameter :
           parameters != nullptr ? parameters->asArray() : llvm::ArrayRef<clang::NamedDecl*>()) {
        lowering_.program.reserved_names.insert(parameter->getNameAsString());
        lowering_.program.hidden_names.insert(parameter->getNameAsString());
      }
    };
    for (const unsigned i : llvm::seq(pattern.getNumTemplateParameterLists()))
      reserve(pattern.getTemplateParameterList(i));
    for (const clang::DeclContext* scope = &pattern; scope != nullptr; scope = scope->getLexicalParent())
      reserve(llvm::cast<clang::Decl>(scope)->getDescribedTemplateParams());
  }

  bool is_hidden(const Type* part) const {
    const Record* record = part->record;
    return record != nullptr &&
           (record->is_local || record->is_closure || record->visibility.first_entry > entry_.site.number);
  }

  bool declare_early(const Type* part) {
    const clang::QualType type = lowering_.clang_types.lookup(part->bare());
    const std::string text = type.isNull() ? "" : early_declaration(*type->getAsCXXRecordDecl());
    if (!text.empty()) declarations_.insert(text);
    return !text.empty();
  }

  /// Empty for a type that the template cannot name.
  std::string spelled(clang::QualType type) {
    const Type* lowered = lower_type(lowering_, type);
    if (any_part(lowered, [&](const Type* part) { return is_hidden(part) && !declare_early(part); })) return "";
    // A local enum is lowered to its integer, which no condition would match.
    if (type->hasUnnamedOrLocalType())
      refuse("this instance has an enum that the template cannot name; give it a name at namespace scope");
    return spell_in_second_stage(lowering_.program, lowered);
  }

  /// The body can name the hidden classes that `written` leads to, through that. It is empty where it cannot.
  void give(std::string written, clang::QualType type) {
    const auto strip = [&](const char* trait) {
      if (!written.empty()) written = "std::remove_" + std::string(trait) + "_t<" + written + ">";
    };
    if (type->isReferenceType()) strip("reference");
    for (type = type.getNonReferenceType(); type->isPointerType() || type->isArrayType();) {
      strip(type->isPointerType() ? "pointer" : "extent");
      type = type->isPointerType() ? type->getPointeeType() : lowering_.ast.getAsArrayType(type)->getElementType();
    }
    if (type.hasQualifiers()) strip("cv");
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    const Type* lowered = lower_type(lowering_, type);
    if (record == nullptr || !any_part(lowered, [&](const Type* part) { return is_hidden(part); }) ||
        !given_.insert(record->getCanonicalDecl()).second)
      return;
    lowering_.program.headers.insert("type_traits");
    if (lowered->record != nullptr) entry_.given.emplace_back(lowered->record, written);
    if (record->hasDefinition() && !record->isLambda()) give_parts(written, *record->getDefinition());
  }

  void give_parts(const std::string& written, const clang::CXXRecordDecl& record) {
    const auto member = [&](const std::string& before, llvm::StringRef name, const char* after) {
      return written.empty() || name.empty() ? "" : before + written + "::" + name.str() + after;
    };
    if (const auto* element =
            record.lookup(&lowering_.ast.Idents.get("value_type")).find_first<clang::TypedefNameDecl>())
      give(member("typename ", "value_type", ""), element->getUnderlyingType().getCanonicalType());
    if (is_library(lowering_, record)) return;
    for (const clang::FieldDecl* field : record.fields())
      give(member("decltype(", field->getName(), ")"), field->getType().getCanonicalType());
    for (const clang::CXXBaseSpecifier& base : record.bases()) give("", base.getType().getCanonicalType());
  }

  /// Another file could make an instance that meets the condition, and that the second stage does not fit.
  void loosen(const clang::FunctionDecl& pattern) {
    const clang::SourceManager& sources = lowering_.ast.getSourceManager();
    if (!sources.isInMainFile(pattern.getLocation()))
      refuse(
          "this instance has a type that a template in a header cannot name; declare the type at namespace scope "
          "before "
          "the template, or write an entry that calls it");
    terms_.insert(terms_.begin(), "__INCLUDE_LEVEL__ == 0");
    const auto is_rival = [&](const Entry& other) { return are_instances_of_one_template(other.site, entry_.site); };
    entry_.site.loose = {.rivals = static_cast<unsigned>(llvm::count_if(lowering_.program.entries, is_rival)),
                         .open_arguments = open_arguments_,
                         .declarations = declarations_};
  }

  void same_class(const clang::CXXRecordDecl& record, const clang::FunctionDecl& pattern) {
    const std::string whole = spelled(type_of_tag(record));
    const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
    if (instance == nullptr || (!whole.empty() && declarations_.empty()))
      return same_type(record.getNameAsString(), whole);
    // A definition outside the class may call the parameters otherwise.
    const clang::TemplateParameterList* parameters =
        pattern.getNumTemplateParameterLists() != 0
            ? pattern.getTemplateParameterList(pattern.getNumTemplateParameterLists() - 1)
            : record.getTemplateInstantiationPattern()->getDescribedTemplateParams();
    if (instance->getDeclContext()->isRecord()) ++open_arguments_;
    for (const auto& [parameter, argument] : llvm::zip(*parameters, instance->getTemplateInstantiationArgs().asArray()))
      same_argument(*parameter, argument);
    give(record.getNameAsString(), type_of_tag(record));
  }

  /// An empty `actual` leaves the argument open.
  void same_type(const std::string& written, const std::string& actual) {
    if (actual.empty()) {
      ++open_arguments_;
      return;
    }
    lowering_.program.headers.insert("type_traits");
    const std::string term = "std::is_same_v<" + written + ", " + actual + ">";
    if (!llvm::is_contained(terms_, term)) terms_.push_back(term);
  }

  /// The template parameter behind an `auto` has no name.
  void same_parameters(const clang::FunctionDecl& pattern, const clang::FunctionDecl& instance) {
    for (const clang::ParmVarDecl* written : pattern.parameters()) {
      if (written->getName().empty()) continue;
      std::vector<std::string> types;
      const std::string own = "decltype(" + written->getNameAsString() + ")";
      for (const clang::ParmVarDecl* parameter : instance.parameters()) {
        if (parameter->getName() != written->getName()) continue;
        types.push_back(spelled(parameter->getType()));
        if (!written->isParameterPack()) give(own, parameter->getType());
      }
      written->isParameterPack() ? same_types(own, types) : same_type(own, types[0]);
    }
  }

  void same_types(const std::string& pack, const std::vector<std::string>& elements) {
    lowering_.program.headers.insert("tuple");
    same_type("std::tuple<" + pack + "...>",
              llvm::is_contained(elements, "") ? "" : "std::tuple<" + llvm::join(elements, ", ") + ">");
  }

  /// The second stage has one parameter for each element of the pack, which a reference stands for.
  void name_elements(const clang::ParmVarDecl& pack, const clang::FunctionDecl& instance) {
    lowering_.program.headers.insert("tuple");
    const std::string name = pack.getNameAsString();
    const auto is_other_pack = [&](const clang::ParmVarDecl* each) { return each->isParameterPack() && each != &pack; };
    if (llvm::any_of(instance.getTemplateInstantiationPattern()->parameters(), is_other_pack))
      return refuse("an entry cannot have two packs of parameters; write an entry that calls it");
    lowering_.program.reserved_names.insert(name);
    unsigned index = 0;
    for (Variable* element : entry_.function->parameters) {
      if (name.empty() || element->name != name) continue;
      // A returned reference would not be moved from, and has another `decltype`.
      if (entry_.deduction == ir::Deduction::ByCategory ||
          (element->type->plain->is_class() && element->type->bare() == entry_.function->result->type->bare()))
        refuse(
            "an entry with a pack cannot deduce a reference, or return the class of one of its elements; write an "
            "entry that calls it");
      element->name += "_" + std::to_string(index);
      lowering_.program.hidden_names.insert(element->name);
      entry_.site.prologue += " [[maybe_unused]] auto& " + element->name + " = std::get<" + std::to_string(index++) +
                              ">(std::tie(" + name + "...));";
    }
  }

  /// A type that stands for a type or for a value.
  std::string as_type(const clang::TemplateArgument& argument) {
    if (argument.getKind() == clang::TemplateArgument::Type) return spelled(argument.getAsType());
    const std::string text =
        spell_in_second_stage(lowering_.program, lower_template_argument(lowering_, argument, true));
    if (argument.getKind() != clang::TemplateArgument::Integral)
      refuse("an entry takes only types, numbers and enums as template arguments");
    return "std::integral_constant<decltype(" + text + "), " + text + ">";
  }

  void same_argument(const clang::NamedDecl& parameter, const clang::TemplateArgument& argument) {
    const std::string name = parameter.getNameAsString();
    if (name.empty()) return;
    const auto* value = llvm::dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter);
    if (value != nullptr && !value->isParameterPack() && value->getType()->isBuiltinType() &&
        argument.getKind() == clang::TemplateArgument::Integral)
      return terms_.push_back(name + " == " + lower_template_argument(lowering_, argument, false)->name);
    const std::string written =
        value != nullptr ? "std::integral_constant<decltype(" + name + "), " + name + ">" : name;
    if (argument.getKind() == clang::TemplateArgument::Type) give(name, argument.getAsType());
    if (!parameter.isParameterPack()) return same_type(written, as_type(argument));
    std::vector<std::string> elements;
    for (const clang::TemplateArgument& element : argument.pack_elements()) elements.push_back(as_type(element));
    same_types(written, elements);
  }

  Lowering& lowering_;
  Entry& entry_;
  std::vector<std::string> terms_;
  unsigned open_arguments_ = 0;
  std::set<std::string> declarations_;
  std::set<const clang::Decl*> given_;
};

}  // namespace

void write_instance_condition(Lowering& lowering, const clang::FunctionDecl& instance, Entry& entry) {
  ConditionWriter(lowering, entry).write(instance);
}

}  // namespace stagecraft::front
