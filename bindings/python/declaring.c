/* World's method for the keys of a brain that has no members. */
#include "binding.h"

#include "tools.h"

WORLD_METHOD(declare_world_keys) {
    tfaai_brain *brain = NULL;
    PARSE("O&", to_brain, &brain);
    return none_or_raise(world, tf_declare_world_keys(world, brain));
}

PyMethodDef declaring_methods[] = {METHOD(declare_world_keys), {0}};
