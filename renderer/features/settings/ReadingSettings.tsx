import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { AppearanceSettings } from '../../state/AppearanceSettings'
import { changeSettings, useSettings } from '../../state/settings'
import { SegmentsSetting, SelectSetting, SwitchSetting } from '../../ui/controls/Setting'
import { optionsFrom, rateOptions } from '../../ui/format/options'

export function ReadingSettings(): ReactNode {
  const settings = useSettings()
  return (
    <>
      <AppearanceSettings />
      <p className="type-sample one-line">{t('settings.sample')}</p>
      <SegmentsSetting
        label={t('settings.density')}
        options={optionsFrom(['comfortable', 'compact'], (each) => t(`settings.densities.${each}`))}
        value={settings.density}
        onChange={(density) => changeSettings({ density })}
      />
      <SegmentsSetting
        label={t('settings.order')}
        options={optionsFrom(['newest', 'oldest'], (each) => t(`settings.orders.${each}`))}
        value={settings.order}
        onChange={(order) => changeSettings({ order })}
      />
      <SwitchSetting
        label={t('settings.unreadOnly')}
        value={settings.unreadOnly}
        onChange={(unreadOnly) => changeSettings({ unreadOnly })}
      />
      <SwitchSetting
        label={t('settings.hideReadFeeds')}
        value={settings.hideReadFeeds}
        onChange={(hideReadFeeds) => changeSettings({ hideReadFeeds })}
      />
      <SwitchSetting
        label={t('settings.markReadOnScroll')}
        value={settings.markReadOnScroll}
        onChange={(markReadOnScroll) => changeSettings({ markReadOnScroll })}
      />
      <SelectSetting
        label={t('settings.playbackRate')}
        options={rateOptions(settings.playbackRate)}
        value={settings.playbackRate}
        onChange={(playbackRate) => changeSettings({ playbackRate })}
      />
    </>
  )
}
