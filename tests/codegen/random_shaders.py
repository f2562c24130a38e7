"""Seeded shaders that are full of what a simplifier can get wrong."""

import random

LEAVES = ("0.0", "1.0", "0.5", "-0.25", "p.x", "p.y", "OFF", "total", "amount")
FORMS = (
    "({} + {})",
    "({} - {})",
    "({} * {})",
    "({} / 2.0)",
    "(-({}))",
    "mix({}, {}, {})",
    "min({}, {})",
    "sin({})",
    "mod({}, 7.3)",
    "vec3({}, {}, {}).y",
    "(vec2({}) * vec2({}, 0.0)).x",
    "length(vec2({}, 0.0))",
    "(shown ? {} : {})",
    "(mode == SECOND ? {} : {})",
    "(p.x > 0.21 && !shown ? {} : {})",
)
HEADER = """\
// kind = "generator"
// params.amount = { type = "float", default = 0.3, min = 0, max = 1 }
// params.shown = { type = "bool", default = SHOWN }
// params.mode = { type = "choice", choices = ["first", "second"], default = "MODE" }

const float OFF = 0.0;
float total = 0.1 * frame.x;
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []

    def value(self, names, depth=2):
        if not depth or self.random.random() < 0.2:
            return self.random.choice([*LEAVES, *names, *names])
        form = self.random.choice(FORMS)
        return form.format(*(self.value(names, depth - 1) for _ in range(form.count("{}"))))

    def statement(self, names, depth):
        """Adds to `names` what it declares. There are few, so that they hide one another."""
        pick, value = self.random.choice, self.value(names)
        name, choice = pick(names), self.random.randrange(10 if depth else 6)
        if choice == 0:
            new = pick("abt")
            other = self.value([one for one in names if one != new] or ["p.x"])
            return f"{{ float {new} = {other}; {self.body([*names, new], 0)} }}"
        if choice == 1:
            return f"total += 0.1 * {value};"
        if choice in (2, 3) and self.functions:
            kind = pick(["FIRST", "SECOND", "mode"])
            return f"{name} = {pick(self.functions)}(p, {kind}, {self.value(names, 0)}, extra);"
        if choice < 6:
            return f"{name} {pick(['=', '+=', '*='])} {value};"
        inner = self.body(names, depth - 1)
        test = pick(["shown", "kind == SECOND", "p.y > 0.13", "OFF > 0.0", "p.x < -0.3 || shown"])
        if choice == 6:
            return f"if ({test}) {{ {inner} }} else {{ {self.body(names, depth - 1)} }}"
        if choice == 7:
            return f"if ({test}) return {value};"
        if choice == 8:
            return f"for (int i = 0; i < 3; i++) {{ if ({test}) continue; {inner} }}"
        return f"{{ int n = 0; while (n < 2) {{ n++; {inner} if ({test}) break; }} }}"

    def body(self, names, depth):
        return " ".join(self.statement(names, depth) for _ in range(self.random.randint(1, 3)))

    def function(self, name):
        names = ["x", "extra", "a"]
        first = self.value(names[:2], 1)
        lines = [f"float a = {first};", self.body(names, 2), f"return sin({self.value(names)});"]
        self.functions.append(name)
        return (
            f"float {name}(vec2 p, int kind, float x, inout float extra) {{\n"
            + "\n".join(lines)
            + "\n}\n"
        )


def random_shader(seed, names=("one", "two", "three")):
    writer = Writer(seed)
    header = HEADER.replace("SHOWN", writer.random.choice(["true", "false"]))
    header = header.replace("MODE", writer.random.choice(["first", "second"]))
    return (
        header
        + "".join(map(writer.function, names))
        + f"""vec4 generate(vec2 p) {{
            float extra = 0.0, x = {names[-1]}(p, mode, 0.0, extra);
            return vec4(0.5 + 0.4 * sin(vec3(x, extra, total)), 1.0);
        }}"""
    )
