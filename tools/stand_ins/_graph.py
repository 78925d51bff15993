"""Writing an ONNX model as calls: `graph.Add(x, 1.0)` adds a node, and gives its output's name."""

from itertools import count

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FLOAT, BOOL = TensorProto.FLOAT, TensorProto.BOOL
INT32, INT64 = TensorProto.INT32, TensorProto.INT64
_names = (f"value{number}" for number in count())


class Graph:
    def __init__(self):
        self._nodes, self._constants, self._inputs = [], [], []

    def input(self, kind, shape=None):
        self._inputs.append(helper.make_tensor_value_info(next(_names), kind, shape))
        return self._inputs[-1].name

    def __getattr__(self, operator):
        def add_node(*inputs, **attributes):
            names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
            self._nodes.append(helper.make_node(operator, names, [next(_names)], **attributes))
            return self._nodes[-1].output[0]

        return add_node

    def finish(self, *outputs):
        """Each output is its name, kind and shape."""
        declared = [helper.make_tensor_value_info(*output) for output in outputs]
        return helper.make_graph(self._nodes, next(_names), self._inputs, declared, self._constants)

    def save(self, path, *outputs, **metadata):
        operators = [helper.make_opsetid("", 20)]
        model = helper.make_model(self.finish(*outputs), opset_imports=operators, ir_version=9)
        helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
        onnx.save(model, path)

    def _constant(self, value):
        value = np.asarray(value)
        value = value.astype("f4") if value.dtype.kind == "f" else value
        self._constants.append(numpy_helper.from_array(value, next(_names)))
        return self._constants[-1].name


def mel(hertz):
    """Kaldi's scale, which sherpa-onnx's features are on."""
    return 1127 * np.log1p(np.asarray(hertz) / 700)
