/* Gives a world the world keys of a brain that has no members in it. */
#include "recording.h"
#include "tools.h"
#include "world.h"

tfaai_status tf_declare_world_keys(tfaai_world *world, const tfaai_brain *brain) {
    Buffer keys;
    if (!brain) {
        return REFUSE(world, "Keys are declared by a brain.");
    }
    TRY(tf_keys_with_brain(world, brain, &keys));
    tf_adopt_world_keys(world, &keys);
    tf_record_state(world);
    return TFAAI_OK;
}
