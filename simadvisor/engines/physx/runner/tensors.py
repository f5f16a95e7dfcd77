"""Moves the engine's state to and from numpy. On a GPU it uses the CUDA driver, so it needs no torch or CuPy."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np

from simadvisor.errors import AdvisorError


class Cuda:
    """The primary context of the first visible GPU, which PhysX uses too."""

    def __init__(self) -> None:
        try:
            self._driver = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            raise _no_gpu("the NVIDIA driver's libcuda.so.1 cannot be loaded") from error
        device, self._context = ctypes.c_int(), ctypes.c_void_p()
        status = self._driver.cuInit(0) or self._driver.cuDeviceGet(ctypes.byref(device), 0)
        if status:
            raise _no_gpu(f"the NVIDIA driver offers no device (CUDA error {status})")
        self._check("cuDevicePrimaryCtxRetain", ctypes.byref(self._context), device)

    def call(self, function: str, *args: Any) -> None:
        """Calls the driver and waits for the GPU, whose other streams may hold the data."""
        self._check("cuCtxPushCurrent_v2", self._context)
        self._check("cuCtxSynchronize")
        self._check(function, *args)
        self._check("cuCtxSynchronize")
        self._check("cuCtxPopCurrent_v2", ctypes.byref(ctypes.c_void_p()))

    def _check(self, function: str, *args: Any) -> None:
        status = getattr(self._driver, function)(*args)
        if status:
            raise RuntimeError(f"CUDA error {status} in {function}")


class Tensor:
    """One quantity of many bodies. `cuda` is None where the engine keeps it in main memory."""

    def __init__(self, binding: Any, cuda: Cuda | None) -> None:
        from ovphysx.dlpack import DLDataType, DLDevice, DLDeviceType, DLTensor

        self.binding, self._cuda = binding, cuda
        self._host = np.zeros(binding.shape, np.float32)
        self._view: Any = self._host
        if cuda:
            self._address, self._size = ctypes.c_void_p(), ctypes.c_size_t(self._host.nbytes)
            cuda.call("cuMemAlloc_v2", ctypes.byref(self._address), self._size)
            self._shape = (ctypes.c_int64 * self._host.ndim)(*self._host.shape)
            self._strides = (ctypes.c_int64 * self._host.ndim)(*(s // self._host.itemsize for s in self._host.strides))
            device, float32 = DLDevice(DLDeviceType.kDLCUDA, 0), DLDataType(*DLDataType.TYPE_MAP["float32"])
            self._view = DLTensor(self._address, device, self._host.ndim, float32, self._shape, self._strides)

    def read(self) -> np.ndarray:
        self.binding.read(self._view)
        if self._cuda:
            self._cuda.call("cuMemcpyDtoH_v2", ctypes.c_void_p(self._host.ctypes.data), self._address, self._size)
        return self._host.copy()

    def write(self, values: np.ndarray) -> None:
        self._host[...] = values
        if self._cuda:
            self._cuda.call("cuMemcpyHtoD_v2", self._address, ctypes.c_void_p(self._host.ctypes.data), self._size)
        self.binding.write(self._view)


def _no_gpu(cause: str) -> AdvisorError:
    return AdvisorError(
        f"No GPU can be used: {cause}. Buffer use exists only on a GPU; `--device cpu` runs the scene without figures."
    )
