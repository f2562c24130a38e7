const DESIGN = { duration: {{duration}}, loop: {{loop}}, moves: {{moves}}, width: {{width}}, height: {{height}} };

const DEFAULTS = {
    {{defaults}}
};

// Each of these follows its keys while `values` has nothing of its name.
const KEYFRAMES = {
    {{keyframes}}
};

const PICTURES = [{{inputs}}];
const COLORS = [{{colors}}];

// The shaders take the running total of a keyed speed, so that its changes do not jerk.
const TOTALS = {{totals}};

// Each reads what the one before it has drawn.
const SHADERS = [{{shaders}}];

// The effect's own pictures, by the number of their shader and their name.
const MAPS = {{maps}};
// Those of them that keep their own pixels, and so are neither fitted nor scaled.
const TABLES = [{{tables}}];
