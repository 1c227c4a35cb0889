// The standard library as a whole: what reaches outside the program, streams, exceptions and type information.
#include "translator/front_end/libraries/standard.h"

#include "translator/front_end/outside_functions.h"

namespace stagecraft::front {
namespace {

class StandardAdapter : public Adapter {
  std::vector<Home> homes() const override {
    return {{.space = "std", .is_stateless = true}, {.space = "__gnu_cxx", .is_stateless = true}};
  }

  Traits traits_of(const Type& type) const override {
    return Traits{Trait::Stream}.only_if(type.name.ends_with("stream")) |
           Traits{Trait::DeepConst}.only_if(is_standard(type, "basic_regex allocator"));
  }

  void describe(Function& function, Program& /*program*/) const override {
    if (!is_standard(function)) return;
    // Output operators and the constructors of exceptions copy what they are given.
    function.forgets |= function.kind != FunctionKind::Constructor
                            ? function.symbol == "<<"
                            : find_outside_function(function.owner->name + "::" + function.name) != nullptr &&
                                  !llvm::StringRef(function.owner->name).contains("stream");
    // The first stage has classes of its own for those of the user's that have cells.
    function.needs_run_time |=
        is_standard_member(function, "type_info type_index") && is_among(function.name, "name hash_code");
    function.erases_type |= is_among(function.name, "make_exception_ptr throw_with_nested");
  }

  bool has_effects(llvm::StringRef space, llvm::StringRef name) const override {
    return space == "std" &&
           is_among(
               name,
               "now random_device basic_fstream basic_ifstream basic_ofstream basic_filebuf filesystem thread "
               "jthread this_thread mutex recursive_mutex shared_mutex timed_mutex lock_guard unique_lock "
               "scoped_lock call_once condition_variable atomic __atomic_base __atomic_float atomic_flag atomic_ref "
               "atomic_thread_fence async future promise global sync_with_stdio set_terminate set_new_handler "
               "uncaught_exceptions current_exception print println basic_osyncstream");
  }
};

const Registered<StandardAdapter> standard_adapter("standard");

}  // namespace
}  // namespace stagecraft::front
