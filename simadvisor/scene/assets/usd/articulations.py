"""These names are defined in `joints`."""

from simadvisor.scene.assets.usd.joints import ROOT as ROOT
