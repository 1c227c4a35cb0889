// Each instance of a templated entry gets a branch of an `if constexpr` in the template's body. This writes its
// condition.
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringExtras.h>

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
      same_type(record->getNameAsString(), spelled(lower_type(lowering_, type_of_tag(*record))));
    reserve_parameter_names(pattern);
    if (const clang::FunctionTemplateDecl* own = pattern.getDescribedFunctionTemplate())
      for (const auto& [parameter, argument] :
           llvm::zip(*own->getTemplateParameters(), instance.getTemplateSpecializationArgs()->asArray()))
        parameter->isImplicit() ? same_parameters(pattern, instance) : same_argument(*parameter, argument);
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

  std::string spelled(const Type* type) {
    const auto is_hidden = [&](const Type* part) {
      const Record* record = part->record;
      return record != nullptr &&
             (record->is_local || record->is_closure || record->visibility.first_entry > entry_.site.number);
    };
    if (any_part(type, is_hidden))
      refuse(
          "this instance has a type that the template cannot name; declare it at namespace scope, before the template");
    return spell_in_second_stage(lowering_.program, type);
  }

  void same_type(const std::string& written, const std::string& actual) {
    lowering_.program.headers.insert("type_traits");
    const std::string term = "std::is_same_v<" + written + ", " + actual + ">";
    if (!llvm::is_contained(terms_, term)) terms_.push_back(term);
  }

  /// The template parameter behind an `auto` has no name.
  void same_parameters(const clang::FunctionDecl& pattern, const clang::FunctionDecl& instance) {
    for (const clang::ParmVarDecl* written : pattern.parameters()) {
      if (written->getName().empty()) continue;
      std::vector<std::string> types;
      for (const clang::ParmVarDecl* parameter : instance.parameters())
        if (parameter->getName() == written->getName())
          types.push_back(spelled(lower_type(lowering_, parameter->getType())));
      const std::string own = "decltype(" + written->getNameAsString() + ")";
      if (written->isParameterPack())
        same_type("std::tuple<" + own + "...>", "std::tuple<" + llvm::join(types, ", ") + ">");
      else
        same_type(own, types[0]);
    }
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
    const std::string text = spelled(lower_template_argument(lowering_, argument, true));
    if (argument.getKind() == clang::TemplateArgument::Type) return text;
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
    if (!parameter.isParameterPack()) return same_type(written, as_type(argument));
    lowering_.program.headers.insert("tuple");
    std::vector<std::string> elements;
    for (const clang::TemplateArgument& element : argument.pack_elements()) elements.push_back(as_type(element));
    same_type("std::tuple<" + written + "...>", "std::tuple<" + llvm::join(elements, ", ") + ">");
  }

  Lowering& lowering_;
  Entry& entry_;
  std::vector<std::string> terms_;
};

}  // namespace

void write_instance_condition(Lowering& lowering, const clang::FunctionDecl& instance, Entry& entry) {
  ConditionWriter(lowering, entry).write(instance);
}

}  // namespace stagecraft::front
