#ifndef TFAAI_STEP_H
#define TFAAI_STEP_H

#include "world.h"

/* Steps the world to this clock. Signals follow for `dt` seconds. */
tfaai_status tf_advance(World *world, Clock clock, double dt);

#endif
