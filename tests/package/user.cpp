// The library as C++ uses it: const wherever nothing changes, containers, lambdas, and no cast but
// that of a callback's context. It prints a module in which %r1 is renamed and the add is a sub.
#include <ptxfe/ptxfe.h>

#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#if PTXFE_VERSION_MAJOR == 0 && PTXFE_VERSION_MINOR < 2
#error "this needs ptxfe 0.2"
#endif

using Module = std::unique_ptr<ptxfe_module, decltype(&ptxfe_module_free)>;
using Flow = std::unique_ptr<ptxfe_flow, decltype(&ptxfe_flow_free)>;
using Nodes = std::vector<const ptxfe_node *>;

static Module parse(std::string_view text)
{
    const ptxfe_parse_options options = {"user.ptx", false};
    ptxfe_module *module = nullptr;
    ptxfe_parse(text.data(), text.size(), &options, &module);
    return {module, ptxfe_module_free};
}

static Nodes instructions_of(const ptxfe_node *function)
{
    ptxfe_visitor visitor = {};
    visitor.instruction = [](auto *instruction, void *found) {
        static_cast<Nodes *>(found)->push_back(instruction);
        return PTXFE_CONTINUE;
    };
    Nodes found;
    ptxfe_walk(function, &visitor, &found);
    return found;
}

static const ptxfe_symbol *first_register(const ptxfe_module *module, const ptxfe_node *function)
{
    ptxfe_flow *made = nullptr;
    if (ptxfe_flow_new(module, function, &made) != PTXFE_OK)
        return nullptr;
    const Flow flow(made, ptxfe_flow_free);
    const ptxfe_register_use *uses = nullptr;
    size_t count = 0;
    ptxfe_flow_register_uses(flow.get(), instructions_of(function).at(0), &uses, &count);
    return count ? uses[0].symbol : nullptr;
}

static ptxfe_status add_to_sub(ptxfe_module *module, ptxfe_node *add)
{
    const std::vector<ptxfe_node *> operands = {ptxfe_operand(add, "d"), ptxfe_operand(add, "a"),
                                                ptxfe_new_integer(module, -1)};
    ptxfe_node *sub = ptxfe_new_instruction(module, "sub.s32", operands.data(), operands.size());
    return ptxfe_replace(module, add, sub);
}

static std::string text_of(const ptxfe_module *module)
{
    const auto append = [](void *text, const char *bytes, size_t length) {
        static_cast<std::string *>(text)->append(bytes, length);
        return true;
    };
    std::string text;
    ptxfe_print(ptxfe_module_root(module), PTXFE_STRIP_COMMENTS, append, &text);
    return text;
}

int main()
{
    const Module owner = parse(".version 8.0 .target sm_80 .func spare() { ret; }"
                               ".entry k() { .reg .s32 %r1; add.s32 %r1, %r1, 1; }");
    ptxfe_module *const module = owner.get();
    const char *const kept[] = {"k"};
    if (!module || ptxfe_check(module, nullptr) != PTXFE_OK ||
        ptxfe_keep_functions(module, kept, 1) != PTXFE_OK ||
        ptxfe_check(module, nullptr) != PTXFE_OK)
        return 1;

    const ptxfe_node *kernel = ptxfe_find_function(module, "k");
    if (ptxfe_rename(module, first_register(module, kernel), "%count") != PTXFE_OK ||
        add_to_sub(module, ptxfe_last(kernel)) != PTXFE_OK) {
        std::cerr << ptxfe_edit_error(module) << '\n';
        return 1;
    }
    std::cout << text_of(module);
}
