"""The network's forward pass, on explicit vectors: several times faster than what LLVM makes of plain loops."""

from typing import Any, Final

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from thegame.search.kernel.compiler import Struct, compiled, new
from thegame.search.network import SHAPES, WIDTHS, Layers

BATCH: Final = 36
_ROWS: Final = 4
_LANES: Final = 16
# As many sums as fit in the processor's registers. Any number gives the same result.
_VECTORS: Final = 4 if binding.get_host_cpu_features().get("avx512f") else 1

NETWORK: Final = np.dtype([(f"layer{index}", np.float32, shape) for index, shape in enumerate(SHAPES)])
ACTIVATIONS: Final = [
    (name, np.float32, (BATCH, width))
    for name, width in zip(("features", "hidden0", "hidden1", "hidden2", "logits"), WIDTHS, strict=True)
]


def packed(layers: Layers) -> Struct:
    """The weights as the kernel reads them."""
    network = new(NETWORK)
    for index, layer in enumerate(layers):
        network[f"layer{index}"] = layer
    return network


def _dense(index: int) -> Any:
    """Code for one layer on four rows, from their first `used` inputs. The sums stay in registers, row by row."""
    inputs, outputs = WIDTHS[index : index + 2]
    vectors = min(_VECTORS, outputs // _LANES)
    vector = ir.VectorType(ir.FloatType(), _LANES)
    variable: Any = cgutils.alloca_once_value
    zero = ir.Constant(vector, None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, layer, target = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:3], arguments[:3], strict=True)
        )
        number = arguments[3].type
        source = builder.gep(source, [builder.mul(arguments[3], number(inputs))])
        target = builder.gep(target, [builder.mul(arguments[3], number(outputs))])

        def at(floats: Any, offset: int) -> Any:
            return builder.bitcast(builder.gep(floats, [number(offset)]), vector.as_pointer())

        columns = range(0, vectors * _LANES, _LANES)
        with cgutils.for_range(builder, number(outputs // (vectors * _LANES))) as block:
            first = [builder.mul(block.index, number(vectors * _LANES))]
            stripe, results = builder.gep(layer, first), builder.gep(target, first)
            sums = {
                (row, column): variable(builder, builder.load(at(stripe, inputs * outputs + column), align=4))
                for row in range(_ROWS)
                for column in columns
            }
            with cgutils.for_range(builder, arguments[4]) as loop:
                line = builder.gep(stripe, [builder.mul(loop.index, number(outputs))])
                weights = {column: builder.load(at(line, column), align=4) for column in columns}
                for row in range(_ROWS):
                    value = builder.load(builder.gep(source, [builder.add(loop.index, number(row * inputs))]))
                    lane = builder.insert_element(zero, value, ir.IntType(32)(0))
                    spread = builder.shuffle_vector(lane, zero, ir.VectorType(ir.IntType(32), _LANES)(None))
                    for column in columns:
                        product = builder.fmul(spread, weights[column], flags=["contract"])
                        total = builder.fadd(builder.load(sums[row, column]), product, flags=["contract"])
                        builder.store(total, sums[row, column])
            for (row, column), total in sums.items():
                value = builder.load(total)
                if index < len(SHAPES) - 1:
                    value = builder.select(builder.fcmp_ordered(">", value, zero), value, zero)
                builder.store(value, at(results, row * outputs + column), align=4)

    def dense(typing: Any, source: Any, layer: Any, target: Any, row: Any, used: Any) -> Any:
        return types.void(source, layer, target, types.intp, types.intp), generate

    return intrinsic(dense)


_dense0, _dense1, _dense2, _dense3 = map(_dense, range(len(SHAPES)))


@compiled
def forward(network: Struct, batch: Struct, rows: int, inputs: int) -> None:
    """Turn the first rows of `batch.features` into `batch.logits`. Features past `inputs` count as zero."""
    for row in range(0, rows, _ROWS):
        _dense0(batch.features, network.layer0, batch.hidden0, row, inputs)
        _dense1(batch.hidden0, network.layer1, batch.hidden1, row, WIDTHS[1])
        _dense2(batch.hidden1, network.layer2, batch.hidden2, row, WIDTHS[2])
        _dense3(batch.hidden2, network.layer3, batch.logits, row, WIDTHS[3])
